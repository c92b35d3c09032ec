"""Records what a kubectl command does to workloads under the real controllers and scheduler.

A scenario has a `name`, the `objects` to start from, a kubectl `command`, and a `manifest` if the command reads
change.json.
"""

import json
import time
from collections.abc import Sequence
from contextlib import closing

from tools.conformance.kubelet import Kubelet
from tools.conformance.scenarios import WORKLOAD_KINDS, objects_of
from tools.kube.control_plane import ControlPlane, control_plane
from tools.kube.objects import Object
from tools.kube.programs import scheduler_version
from tools.kube.scheduler import Scheduler

CONTROLLERS = (
    "deployment,replicaset,statefulset,daemonset,job,disruption,garbage-collector,node-lifecycle,taint-eviction,"
    "persistentvolume-binder,resourcequota"
)
# No node dies, however busy the machine is.
CONTROLLER_FLAGS = ("--node-monitor-grace-period=1h", "--node-startup-grace-period=1h")
DUMPED_KINDS = (
    "nodes,namespaces,pods,deployments,replicasets,statefulsets,daemonsets,jobs,poddisruptionbudgets,"
    "priorityclasses,resourcequotas,persistentvolumes,persistentvolumeclaims,storageclasses"
)


def start_controllers(plane: ControlPlane, controllers: str, flags: Sequence[str]) -> None:
    plane.spawn(
        "kube-controller-manager",
        f"--kubeconfig={plane.kubeconfig}",
        "--secure-port=0",
        "--leader-elect=false",
        *flags,
        "--controllers=" + ",".join(f"{name}-controller" for name in controllers.split(",")),
    )
    time.sleep(8)  # It has no port on which to say that it is ready.


def count_pods(scenario: Object, pods: list[Object]) -> Object:
    counts = {}
    for workload in objects_of(scenario):
        if workload["kind"] in WORKLOAD_KINDS:
            name = workload["metadata"]["name"]
            bound = ["nodeName" in pod["spec"] for pod in pods if pod["metadata"]["labels"]["app"] == name]
            counts[f"default/{workload['kind'].lower()}/{name}"] = {
                "running": sum(bound),
                "pending": bound.count(False),
            }
    return counts


def rehearse(scenario: Object) -> Object:
    """Each scenario gets a control plane of its own."""
    command = scenario["command"].split()
    with control_plane() as plane, closing(Scheduler(plane)) as scheduler, closing(Kubelet(plane.api)) as kubelet:
        start_controllers(plane, CONTROLLERS, CONTROLLER_FLAGS)
        for obj in scenario["objects"]:
            plane.api.create(obj)
            kubelet.settle(3 if obj["kind"] in WORKLOAD_KINDS else 0.3)
        kubelet.settle(6)
        dump = plane.run("kubectl", "get", DUMPED_KINDS, "-A", "-o", "yaml")
        dump.check_returncode()
        (plane.folder / "change.json").write_text(json.dumps(scenario.get("manifest")))
        result = plane.run("kubectl", *command, *(["--timeout=45s"] if command[0] == "drain" else []))
        kubelet.settle(12)
        pods = plane.api.call("GET", "/api/v1/pods")["items"]
        plane.check_servers()
        scheduler.check()
    return {
        "name": scenario["name"],
        "kubeVersion": scheduler_version(),
        "command": command,
        **({"manifest": scenario["manifest"]} if "manifest" in scenario else {}),
        "typed": scenario["objects"],
        "served": dump.stdout,
        "step": "blocked" if result.returncode else "done",
        "answers": count_pods(scenario, pods),
    }
