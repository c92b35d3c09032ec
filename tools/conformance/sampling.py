"""Records generated cases, seed after seed."""

import itertools
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing

from tools.conformance.generators import devices, placement, requeue, volumes
from tools.conformance.generators.dice import FIXTURES, Dice
from tools.conformance.recorder import Recorder
from tools.kube.client import ApiError
from tools.kube.control_plane import control_plane
from tools.kube.objects import Object
from tools.kube.programs import scheduler_version

GENERATORS: dict[str, Callable[[Dice], Object]] = {
    "core": placement.core,
    "profiles": placement.profiles,
    "preemption": placement.preemption,
    "volumes": volumes.volumes,
    "devices": devices.devices,
    "requeue": requeue.requeue,
    "requeue-without-hints": requeue.requeue_without_hints,
}
# So many dropped seeds in a row mean that the recorder does not fit the release.
MOST_DROPPED = 25


def generate(generator: str, seed: int) -> Object:
    name = f"{generator}-{seed}"
    return {"name": name, **GENERATORS[generator](Dice(name))}


def record(recorder: Recorder, case: Object, version: str) -> Object | str:
    """The line to store, or why there is none. Two runs must agree, which leaves out races and coin flips."""
    try:
        served, answers = recorder.run(case)
        if not answers:
            return "its pod is not stuck"
        if recorder.run(case)[1] != answers:
            return "two runs differ"
    except (ApiError, TimeoutError, subprocess.CalledProcessError) as error:
        return str(error)
    question: Object = {name: case[name] for name in ("config", "featureGates", "command", "manifest") if name in case}
    typed = FIXTURES + case["objects"] + case["pending"]
    return {
        "name": case["name"],
        "kubeVersion": version,
        **question,
        "typed": typed,
        "served": served,
        "answers": answers,
    }


def kept(attempt: Callable[[int], Object | str], name: str, first_seed: int, count: int) -> Iterator[Object]:
    """The first `count` cases that `attempt` makes of a seed. It returns a reason for a seed that it drops."""
    seeds = itertools.count(first_seed)
    for _ in range(count):
        for seed in itertools.islice(seeds, MOST_DROPPED):
            result = attempt(seed)
            if not isinstance(result, str):
                yield result
                break
            print(f"{name}-{seed}: dropped: {result}", file=sys.stderr)
        else:
            raise SystemExit(f"error: {MOST_DROPPED} cases in a row were dropped")


def sample(generator: str, first_seed: int, count: int) -> Iterator[Object]:
    version = scheduler_version()
    with control_plane() as plane, closing(Recorder(plane)) as recorder:
        yield from kept(lambda seed: record(recorder, generate(generator, seed), version), generator, first_seed, count)
