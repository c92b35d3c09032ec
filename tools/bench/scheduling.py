"""How fast pending pods are placed, beside the real scheduler."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.bench import reference
from tools.bench.reference import Reference
from tools.bench.snapshots import Snapshots
from tools.bench.tables import duration, size
from tools.bench.timing import Timing, measure

NAMES = ("basic", "spread", "anti-affinity", "preferred-affinity", "fleet", "openb")
HEADER = ("Workload", "Pods placed", "Time", "Peak RSS")
REFERENCE_HEADER = ("kube-scheduler placed", "kube-scheduler time", "Times faster")
# The real scheduler breaks ties at random, so the count in a cluster that fills up moves by this share.
PACKING_TOLERANCE = 0.02


@dataclass(frozen=True)
class Result:
    name: str
    pending: int
    placed: int
    timing: Timing
    real: Reference | None

    def cells(self) -> Iterator[str]:
        yield from (f"`{self.name}`", f"{self.placed:,} of {self.pending:,}")
        yield from (duration(self.timing.median_seconds), size(self.timing.peak_bytes))
        if self.real:
            speed_up = self.real.seconds / self.timing.median_seconds
            yield from (f"{self.real.placed:,}", duration(self.real.seconds), f"{speed_up:,.0f}")

    def faults(self, least_speed_up: float) -> Iterator[str]:
        if not self.real:
            return
        allowed = PACKING_TOLERANCE * self.pending if self.real.placed < self.pending else 0
        if abs(self.placed - self.real.placed) > allowed:
            yield f"{self.name}: {self.placed} pods are placed, and kube-scheduler places {self.real.placed}"
        if self.real.seconds < least_speed_up * self.timing.median_seconds:
            yield f"{self.name}: less than {least_speed_up:g} times as fast as kube-scheduler"


def run(name: str, binary: Path, snapshots: Snapshots, runs: int, *, with_reference: bool) -> Result:
    timing = measure([str(binary), "--snapshot", str(snapshots.get(f"{name}.json")), "-o", "json", "what-if"], runs)
    placed = sum(pod["outcome"] == "scheduled" for pod in json.loads(timing.output)["pods"])
    objects = list(snapshots.workloads[name]())
    pending = sum(obj["kind"] == "Pod" and "nodeName" not in obj["spec"] for obj in objects)
    return Result(name, pending, placed, timing, reference.schedule(objects, pending) if with_reference else None)
