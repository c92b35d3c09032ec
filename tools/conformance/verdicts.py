"""Reads kube-scheduler's decisions from its log. A new release may reword the messages named here."""

import json

from tools.kube.objects import Object
from tools.kube.scheduler import Entry

# The verbosity at which all of these are logged.
TRACE_FLAGS = ("-v=3", "--vmodule=schedule_one=10,scheduling_queue=5,binder=4")

STARTED = "Handlers synced"
ATTEMPT = "Attempting to schedule pod"
SCORED = "Plugin scored node for pod"
CHOSEN = ("Attempting to bind", "AssumePodVolumes")
BOUND = "Successfully bound"
NO_FIT = "Unable to schedule pod"
NOMINATED = "the target node"
VICTIM = "Preemptor Pod preempted"
PREEMPTION_DONE = "Async Preemption finished"
MOVED = "Pod moved to an internal scheduling queue"
GATED = f"{MOVED}, because the pod is gated"
DELETED = "Delete event for"
REJECTORS_FIELD = "unschedulable plugins"
# Queue moves that no change to the cluster caused.
HOUSEKEEPING = {"ScheduleAttemptFailure", "BackoffComplete", "UnschedulablePodAdd", "PopFromBackoffQ"}

# Node, then plugin, to weighted score.
Scores = dict[str, dict[str, int]]


def find(log: list[Entry], message: str) -> Entry | None:
    return next((entry for entry in log if entry["msg"].startswith(message)), None)


def first_cycle(log: list[Entry]) -> list[Entry]:
    """The part of one pod's log that its first attempt wrote."""
    starts = [index for index, entry in enumerate(log) if entry["msg"] == ATTEMPT]
    return log[starts[0] : starts[1] if starts[1:] else None]


def verdict(cycle: list[Entry]) -> Object:
    """A verdict of `preempts` still lacks its victims, which are logged later."""
    if target := find(cycle, NOMINATED):
        return {"verdict": "preempts", "node": target["node"]}
    if failure := find(cycle, NO_FIT):
        rejectors: list[str] = next(
            (json.loads(entry[REJECTORS_FIELD]) for entry in cycle if REJECTORS_FIELD in entry), []
        )
        return {"verdict": "unschedulable", "message": failure["err"], "rejectedBy": sorted(rejectors)}
    return {"verdict": "fits", "scores": scores(cycle)}


def scores(log: list[Entry]) -> Scores:
    """A lone feasible node is never scored, so its entry is empty."""
    table: Scores = {}
    for entry in log:
        if entry["msg"] == SCORED:
            table.setdefault(entry["node"], {})[entry["plugin"]] = int(entry["score"])
        elif entry["msg"].startswith(CHOSEN):
            table.setdefault(entry["node"], {})
    return table


def best_nodes(table: Scores) -> list[str]:
    top = max(sum(row.values()) for row in table.values())
    return sorted(node for node, row in table.items() if sum(row.values()) == top)


def first_requeue(log: list[Entry]) -> str | None:
    """The first event that woke the pod whose log this is."""
    moves = (entry for entry in log if entry["msg"].startswith(MOVED) and entry["queue"] != "Unschedulable")
    return next((move["event"] for move in moves if move["event"] not in HOUSEKEEPING), None)
