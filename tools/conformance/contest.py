"""Records where the real scheduler puts many pending pods that compete for the same room."""

import json
import time
from collections.abc import Iterator
from contextlib import closing

from tools.conformance import verdicts
from tools.conformance.generators.contention import contention
from tools.conformance.generators.dice import FIXTURES, Dice
from tools.conformance.recorder import key
from tools.conformance.sampling import kept
from tools.kube.client import ApiError
from tools.kube.control_plane import ControlPlane, control_plane
from tools.kube.objects import Object
from tools.kube.programs import scheduler_version, wait_for
from tools.kube.scheduler import Scheduler

RUNS = 3


def run(plane: ControlPlane, objects: list[Object]) -> tuple[list[Object], dict[str, str | None]]:
    """Returns the objects as served, and the node of each pod that is left.

    The scheduler starts after every object exists, which fixes the queue's order. Victims go whenever it is quiet.
    """
    try:
        served = [plane.api.create(obj) for obj in objects]
        with closing(Scheduler(plane, flags=verdicts.TRACE_FLAGS)) as scheduler:
            wait_for(lambda: scheduler.entries(0, verdicts.ATTEMPT), "kube-scheduler")
            while True:
                scheduler.settle(1)
                pods = plane.api.call("GET", "/api/v1/pods")["items"]
                victims = [pod for pod in pods if "deletionTimestamp" in pod["metadata"]]
                if not victims:
                    return served, {key(pod): pod["spec"].get("nodeName") for pod in pods}
                for victim in victims:
                    plane.api.delete({**victim, "apiVersion": "v1", "kind": "Pod"})
    finally:
        for obj in reversed(objects):
            plane.api.delete(obj)


def record(plane: ControlPlane, fixtures: list[Object], name: str) -> Object | str:
    """The line to store, or why there is none."""
    case = contention(Dice(name))
    objects = case["objects"] + case["pending"]
    if "NoExecute" in json.dumps(case["objects"]) and "tolerationSeconds" in json.dumps(case["pending"]):
        return "a pod may be due for eviction, and no controller runs"
    try:
        served, ends = run(plane, objects)
        if any(run(plane, objects)[1] != ends for _ in range(RUNS - 1)):
            return "the runs differ"
    except (ApiError, TimeoutError) as error:
        return str(error)
    victims = [key(obj) for obj in case["objects"] if obj["kind"] == "Pod" and key(obj) not in ends]
    return {
        "name": name,
        "kubeVersion": scheduler_version(),
        "command": [],
        "typed": FIXTURES + objects,
        "served": fixtures + served,
        "answers": {pod: {"endsOn": ends.get(pod, "removed")} for pod in [*victims, *map(key, case["pending"])]},
    }


def contests(count: int) -> Iterator[Object]:
    with control_plane() as plane:
        fixtures = [plane.api.create(obj) for obj in FIXTURES]
        time.sleep(2)  # Admission reads the fixtures from its own caches.
        yield from kept(lambda seed: record(plane, fixtures, f"contention-{seed}"), "contention", 1, count)
