"""Puts one generated case to the real scheduler, and removes it again."""

import copy
import json
import time

from tools.conformance import verdicts
from tools.conformance.generators.dice import FIXTURES
from tools.kube.control_plane import ControlPlane
from tools.kube.objects import CORDON_TAINT, NOT_READY_TAINT, Object, object_path
from tools.kube.programs import wait_for
from tools.kube.scheduler import Entry, Scheduler


def key(pod: Object) -> str:
    return f"{pod['metadata']['namespace']}/{pod['metadata']['name']}"


class Recorder:
    """Keeps a scheduler running until `close`."""

    def __init__(self, plane: ControlPlane) -> None:
        self._plane, self._api = plane, plane.api
        self._fixtures = [*map(self._api.create, FIXTURES), self._api.call("GET", "/api/v1/namespaces/default")]
        time.sleep(2)  # Admission reads the fixtures from its own caches.
        self._scheduler = Scheduler(plane)
        self._setup: object = None

    def close(self) -> None:
        self._scheduler.close()

    def run(self, case: Object) -> tuple[list[Object], Object]:
        """Returns the objects as served, and the answers by pod: none if a command finds no pod stuck."""
        try:
            served = self._fixtures + [self._create(obj) for obj in case["objects"]]
            self._prepare_scheduler(case)
            if "command" in case:
                [probe] = case["pending"]
                pod, before = self._attempt(probe)
                is_stuck = before["verdict"] == "unschedulable"
                return [*served, pod], {key(probe): self._what_if(case, probe)} if is_stuck else {}
            answers = {}
            for probe in case["pending"]:
                pod, answers[key(probe)] = self._attempt(probe)
                served.append(pod)
                mark = len(self._scheduler.log)
                self._api.delete(probe)
                self._expect(mark, verdicts.DELETED, pod=key(probe))
                self._scheduler.settle(0.04)
            return served, answers
        finally:
            for obj in [*case["pending"], *filter(None, [case.get("manifest")]), *reversed(case["objects"])]:
                self._api.delete(obj)

    def _create(self, obj: Object) -> Object:
        if "deletionTimestamp" not in obj["metadata"]:
            return self._api.create(obj)
        living = copy.deepcopy(obj)
        del living["metadata"]["deletionTimestamp"]
        self._api.create(living)
        return self._api.call("DELETE", object_path(obj), {"gracePeriodSeconds": 3600})

    def _prepare_scheduler(self, case: Object) -> None:
        config, gates = setup = case.get("config"), case.get("featureGates")
        # Volume and device plugins cache what they assumed, so those cases ask for a fresh scheduler.
        if case.get("fresh") or setup != self._setup:
            self._scheduler.close()
            flags = [*verdicts.TRACE_FLAGS, *([f"--feature-gates={gates}"] if gates else [])]
            self._scheduler, self._setup = Scheduler(self._plane, config, flags), setup
            self._expect(0, verdicts.STARTED, seconds=60)
        self._scheduler.settle()

    def _expect(self, mark: int, message: str | tuple[str, ...], seconds: float = 10, **fields: str) -> None:
        wait_for(lambda: self._scheduler.entries(mark, message, **fields), f"{message!r} in the log", seconds)

    def _log_of(self, pod: Object, mark: int) -> list[Entry]:
        return self._scheduler.entries(mark, "", pod=key(pod))

    def _attempt(self, probe: Object) -> tuple[Object, Object]:
        """Creates the pod. Returns it as served, and the verdict of its first cycle."""
        mark = len(self._scheduler.log)
        pod = self._api.create(probe)
        if probe["spec"].get("schedulingGates"):
            self._expect(mark, verdicts.GATED, pod=key(probe))
            return pod, {"verdict": "gated"}
        self._expect(mark, (verdicts.NO_FIT, *verdicts.CHOSEN), pod=key(probe))
        self._scheduler.settle(0.06)
        answer = verdicts.verdict(verdicts.first_cycle(self._log_of(probe, mark)))
        if answer["verdict"] == "preempts":
            self._expect(mark, verdicts.PREEMPTION_DONE)
            answer["victims"] = sorted({entry["victim"] for entry in self._scheduler.entries(mark, verdicts.VICTIM)})
        return pod, answer

    def _what_if(self, case: Object, probe: Object) -> Object:
        self._scheduler.settle()
        mark = len(self._scheduler.log)
        self._run_command(case)
        self._scheduler.settle(0.3)
        log = self._log_of(probe, mark)
        answer: Object = {"requeuedBy": verdicts.first_requeue(log)}
        if verdicts.find(log, verdicts.BOUND):
            return {**answer, "outcome": "scheduled", "best": verdicts.best_nodes(verdicts.scores(log))}
        # A new pod with the same labels and spec gets the attempt that the periodic flush would give.
        again = copy.deepcopy(probe)
        again["metadata"]["labels"] = self._api.call("GET", object_path(probe))["metadata"]["labels"]
        self._api.delete(probe)
        self._scheduler.settle(0.05)
        _, after = self._attempt(again)
        if after["verdict"] == "fits":
            return {**answer, "outcome": "stranded", "best": verdicts.best_nodes(after["scores"])}
        return {**answer, "outcome": "pending", "message": after["message"]}

    def _run_command(self, case: Object) -> None:
        """Runs kubectl, lets the queue settle, then does what the node controllers would."""
        command, manifest = case["command"], copy.deepcopy(case.get("manifest", {}))
        if is_joining := manifest.get("kind") == "Node":
            manifest["spec"].setdefault("taints", []).append(NOT_READY_TAINT)
        (self._plane.folder / "change.json").write_text(json.dumps(manifest))
        at_once = ["--force", "--grace-period=0", "--wait=false"] if command[0] == "delete" else []
        self._plane.run("kubectl", *command, *at_once).check_returncode()
        self._scheduler.settle()
        if is_joining:
            self._set_taint(manifest["metadata"]["name"], NOT_READY_TAINT, present=False)
        elif command[0] in ("cordon", "uncordon"):
            self._set_taint(command[1], CORDON_TAINT, present=command[0] == "cordon")
        elif command[:2] == ["delete", "node"]:
            for obj in case["objects"]:
                if obj["kind"] == "Pod" and obj["spec"]["nodeName"] == command[2]:
                    self._api.delete(obj)

    def _set_taint(self, node: str, taint: Object, *, present: bool) -> None:
        path = f"/api/v1/nodes/{node}"
        taints = self._api.call("GET", path)["spec"].get("taints", [])
        if (taint in taints) != present:
            others = [other for other in taints if other != taint]
            self._api.call("PATCH", path, {"spec": {"taints": [*others, taint] if present else others}})
