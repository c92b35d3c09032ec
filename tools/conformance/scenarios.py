"""Reads a file of scenarios, and writes out the short forms of their objects.

`rehearsal` and `operations` say what a scenario holds. Its counts at the end must not depend on how ties are broken.
"""

import json
from pathlib import Path

import yaml

from tools.kube.objects import HOST, Object

WORKLOAD_KINDS = {"Deployment", "StatefulSet", "DaemonSet", "Job"}


def load(path: Path) -> list[Object]:
    # The round trip gives each use of a YAML anchor its own copy.
    scenarios: list[Object] = json.loads(json.dumps(yaml.safe_load(path.read_text())["scenarios"]))
    for scenario in scenarios:
        for obj in objects_of(scenario):
            if obj["kind"] == "Node":
                expand_node(obj)
            elif obj["kind"] in WORKLOAD_KINDS:
                expand_workload(obj)
    return scenarios


def objects_of(scenario: Object) -> list[Object]:
    in_files = [obj for objects in scenario.get("files", {}).values() for obj in objects]
    return [*scenario["objects"], *filter(None, [scenario.get("manifest")]), *in_files]


def expand_node(node: Object) -> None:
    """`status` holds only the resources that differ from the usual."""
    node.setdefault("spec", {})
    node["metadata"].setdefault("labels", {})[HOST] = node["metadata"]["name"]
    room = {"cpu": "4", "memory": "16Gi", "pods": "110", **node.get("status", {})}
    node["status"] = {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}
    node["apiVersion"] = "v1"


def expand_workload(workload: Object) -> None:
    """`spec.pod` is the pod spec, with `cpu` for its container's request and `container` for its other fields."""
    spec, labels = workload.setdefault("spec", {}), {"app": workload["metadata"]["name"]}
    workload["metadata"]["namespace"] = "default"
    pod = spec.pop("pod", {})
    resources = {"requests": {"cpu": pod.pop("cpu", "100m")}}
    container = {"name": "main", "image": "example.com/app:1", "resources": resources, **pod.pop("container", {})}
    spec["template"] = {"metadata": {"labels": labels}, "spec": {"containers": [container], **pod}}
    if workload["kind"] == "Job":
        workload["apiVersion"] = "batch/v1"
    else:
        workload["apiVersion"], spec["selector"] = "apps/v1", {"matchLabels": labels}
