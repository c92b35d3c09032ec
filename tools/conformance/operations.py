"""Records what a series of kubectl commands does to a cluster that has a history.

Unlike in a rehearsal, nodes can die, a webhook changes pods, and the admission plugins that managed clusters turn on
are on. A scenario has a `name`, and:

    objects     applied with kubectl, in order
    mutations   for each value of the label `app`, the JSON patch that the webhook makes to its pods
    files       for each file name, the objects in it
    before      commands that run before the cluster is dumped
    steps       the commands in question. `fail node NAME...` stops those kubelets, and `wait` only lets time pass
    quiet       the seconds without a change after which a step is over, where the usual does not suit
"""

import json
import shlex
import sys
from contextlib import closing

from tools.conformance import rehearsal
from tools.conformance.kubelet import Kubelet
from tools.conformance.webhook import webhook
from tools.kube.control_plane import ControlPlane, control_plane
from tools.kube.objects import Object
from tools.kube.programs import scheduler_version, wait_for
from tools.kube.scheduler import Scheduler

QUIET_SECONDS = 8
# An outage runs its course in seconds, where a real one takes minutes.
API_SERVER_FLAGS = (
    "--enable-admission-plugins=ExtendedResourceToleration,PodNodeSelector",
    "--default-unreachable-toleration-seconds=3",
    "--default-not-ready-toleration-seconds=3",
)
CONTROLLER_FLAGS = (
    "--node-monitor-grace-period=20s",
    "--node-monitor-period=1s",
    "--node-eviction-rate=10",
    "--horizontal-pod-autoscaler-sync-period=2s",
    "--kube-api-qps=200",
)
CONTROLLERS = f"{rehearsal.CONTROLLERS},horizontal-pod-autoscaler,pod-garbage-collector,ephemeral-volume"
DUMPED_KINDS = f"{rehearsal.DUMPED_KINDS},cronjobs,horizontalpodautoscalers,limitranges,runtimeclasses"


class Operator:
    """Types a scenario's commands."""

    def __init__(self, plane: ControlPlane, kubelet: Kubelet) -> None:
        self._plane, self._kubelet = plane, kubelet

    def save(self, name: str, objects: list[Object]) -> Object:
        document = {"apiVersion": "v1", "kind": "List", "items": objects}
        (self._plane.folder / name).write_text(json.dumps(document))
        return document

    def prepare(self, scenario: Object) -> None:
        for obj in scenario["objects"]:
            self.save("object.json", [obj])
            self._require("apply -f object.json", 3 if "template" in obj.get("spec", {}) else 0)
        self._kubelet.settle(5)
        for line in scenario.get("before", []):
            self._require(line, QUIET_SECONDS)

    def take_steps(self, scenario: Object) -> list[str]:
        """The status of each step. As in `what-if`, those after a blocked one are skipped."""
        statuses: list[str] = []
        for line in scenario["steps"]:
            if "blocked" in statuses:
                statuses.append("skipped")
            elif (error := self._run(line, scenario.get("quiet", QUIET_SECONDS))) is None:
                statuses.append("done")
            else:
                print(f"{scenario['name']}: {line}: blocked: {error}", file=sys.stderr)
                statuses.append("blocked")
        return statuses

    def get(self, kinds: str, *flags: str) -> str:
        result = self._plane.run("kubectl", "get", kinds, *flags)
        result.check_returncode()
        return result.stdout

    def count_pods(self) -> Object:
        """A pod runs if it is on a live node and is not on its way out."""
        pods = [pod for pod in self._list("pods") if "deletionTimestamp" not in pod["metadata"]]
        counts = {}
        for workload in self._list("deployments,statefulsets,daemonsets,jobs"):
            app = workload["spec"]["template"]["metadata"]["labels"]["app"]
            nodes = [pod["spec"].get("nodeName") for pod in pods if pod["metadata"].get("labels", {}).get("app") == app]
            counts[f"default/{workload['kind'].lower()}/{workload['metadata']['name']}"] = {
                "running": sum(node is not None and node not in self._kubelet.dead for node in nodes),
                "pending": nodes.count(None),
            }
        return counts

    def _list(self, kinds: str) -> list[Object]:
        return list(json.loads(self.get(kinds, "-o", "json"))["items"])

    def _require(self, line: str, quiet: float) -> None:
        if (error := self._run(line, quiet)) is not None:
            raise SystemExit(f"error: {line}: {error}")

    def _run(self, line: str, quiet: float) -> str | None:
        """Returns kubectl's complaint if the command fails."""
        error = None
        match shlex.split(line):
            case ["fail", "node", *nodes]:
                self._kubelet.dead |= set(nodes)
                wait_for(lambda: all(map(self._is_unreachable, nodes)), line, 180, pause=1)
            case ["wait", _]:
                pass
            case words:
                timeout = ["--timeout=40s"] if words[0] in ("drain", "delete") else []
                result = self._plane.run("kubectl", *words, *timeout)
                error = result.stderr.strip() if result.returncode else None
        self._kubelet.settle(quiet)
        return error

    def _is_unreachable(self, node: str) -> bool:
        conditions = self._plane.api.call("GET", f"/api/v1/nodes/{node}")["status"]["conditions"]
        return any(condition["type"] == "Ready" and condition["status"] == "Unknown" for condition in conditions)


def operate(scenario: Object) -> Object:
    """Each scenario gets a control plane of its own, since the node controller remembers nodes that are gone."""
    with (
        control_plane(API_SERVER_FLAGS) as plane,
        webhook(plane, scenario.get("mutations", {})),
        closing(Scheduler(plane)) as scheduler,
        closing(Kubelet(plane.api)) as kubelet,
    ):
        rehearsal.start_controllers(plane, CONTROLLERS, CONTROLLER_FLAGS)
        operator = Operator(plane, kubelet)
        files = {name: operator.save(name, objects) for name, objects in scenario.get("files", {}).items()}
        operator.prepare(scenario)
        dump = operator.get(DUMPED_KINDS, "-A", "-o", "yaml", "--show-managed-fields")
        statuses = operator.take_steps(scenario)
        answers = operator.count_pods()
        plane.check_servers()
        scheduler.check()
    return {
        "name": scenario["name"],
        "kubeVersion": scheduler_version(),
        "served": dump,
        "files": files,
        "steps": [shlex.split(line) for line in scenario["steps"]],
        "statuses": statuses,
        "answers": answers,
    }
