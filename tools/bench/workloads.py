"""The clusters that the benchmark runs on. Each is the same on every run."""

import csv
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tools.kube.objects import HOST, PREFERRED, REQUIRED, ZONE, Object, make

Workload = Callable[[], Iterator[Object]]


def node(index: int, cpu: str = "4", memory: str = "32Gi", labels: Object | None = None, **extra: str) -> Object:
    name, room = f"node-{index:04}", {"cpu": cpu, "memory": memory, "pods": "110", **extra}
    labels = {HOST: name, ZONE: f"zone-{index % 3}", **(labels or {})}
    return make("v1", "Node", name, meta={"labels": labels}, spec={}, status={"allocatable": room, "capacity": room})


def pod(name: str, app: str, on: int | None = None, cpu: str = "100m", memory: str = "500Mi", **spec: Any) -> Object:
    container = {
        "name": "main",
        "image": f"example.com/{app}:1",
        "resources": {"requests": {"cpu": cpu, "memory": memory}},
    }
    placed = {} if on is None else {"nodeName": f"node-{on:04}"}
    return make(
        "v1", "Pod", name, "default", {"labels": {"app": app}}, spec={"containers": [container], **placed, **spec}
    )


def term(app: str, key: str) -> Object:
    return {"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key}


def spread(app: str, max_skew: int) -> Object:
    return {
        "topologySpreadConstraints": [{**term(app, ZONE), "maxSkew": max_skew, "whenUnsatisfiable": "DoNotSchedule"}]
    }


def repel(app: str) -> Object:
    return {"affinity": {"podAntiAffinity": {REQUIRED: [term(app, HOST)]}}}


def prefer(side: str, app: str) -> Object:
    return {"affinity": {side: {PREFERRED: [{"weight": 50, "podAffinityTerm": term(app, HOST)}]}}}


def uniform(running: int, pending: int, rules: Object) -> Workload:
    """One kind of pod on 5,000 equal nodes: the shape of Kubernetes' own scheduler_perf cases."""

    def objects() -> Iterator[Object]:
        yield from (node(i) for i in range(5000))
        yield from (pod(f"old-{i}", "web", i, **rules) for i in range(running))
        yield from (pod(f"new-{i}", "web", **rules) for i in range(pending))

    return objects


def production_detail(obj: Object, serial: int) -> Object:
    """Adds the bulk of a real pod, which scheduling mostly ignores but a reader has to get past."""
    app, stamp = obj["metadata"]["labels"]["app"], "2025-03-01T10:00:00Z"
    probe = {
        "httpGet": {"path": "/healthz", "port": 8080, "scheme": "HTTP"},
        "periodSeconds": 10,
        "failureThreshold": 3,
    }
    obj["metadata"] |= {
        "uid": f"00000000-0000-4000-8000-{serial:012}",
        "resourceVersion": str(serial),
        "creationTimestamp": stamp,
        "annotations": {"prometheus.io/scrape": "true", "checksum/config": "5f" * 32},
    }
    obj["spec"] |= {
        "dnsPolicy": "ClusterFirst",
        "priority": 0,
        "schedulerName": "default-scheduler",
        "serviceAccountName": app,
        "tolerations": [
            {"key": f"node.kubernetes.io/{key}", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
            for key in ("not-ready", "unreachable")
        ],
        "volumes": [
            {
                "name": "api-access",
                "projected": {
                    "defaultMode": 420,
                    "sources": [
                        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
                        {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
                    ],
                },
            }
        ],
    }
    obj["spec"]["containers"][0] |= {
        "env": [{"name": f"SETTING_{i}", "value": f"value-{i}-of-{app}"} for i in range(12)],
        "livenessProbe": probe,
        "readinessProbe": probe,
        "ports": [{"containerPort": 8080, "name": "http", "protocol": "TCP"}],
        "volumeMounts": [
            {"name": "api-access", "mountPath": "/var/run/secrets/kubernetes.io/serviceaccount", "readOnly": True}
        ],
    }
    if "nodeName" in obj["spec"]:
        obj["status"] = {
            "phase": "Running",
            "qosClass": "Burstable",
            "startTime": stamp,
            "conditions": [
                {"type": kind, "status": "True", "lastProbeTime": None, "lastTransitionTime": stamp}
                for kind in ("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled")
            ],
            "containerStatuses": [
                {
                    "name": "main",
                    "ready": True,
                    "restartCount": 0,
                    "image": f"example.com/{app}:1",
                    "imageID": f"example.com/{app}@sha256:" + "ab" * 32,
                    "containerID": "containerd://" + "cd" * 32,
                    "state": {"running": {"startedAt": stamp}},
                }
            ],
        }
    return obj


def fleet(nodes: int, *, detailed: bool) -> Workload:
    """Thirty running pods and one pending pod per node, in ReplicaSets of many shapes."""

    def objects() -> Iterator[Object]:
        dice, serial = random.Random(1), 0
        yield from (node(i, dice.choice(["32", "64"]), "256Gi") for i in range(nodes))
        for number in range(nodes * 30 // 50):
            app = f"app-{number}"
            size = dice.choice(["100m", "250m", "500m", "1"]), dice.choice(["256Mi", "1Gi", "2Gi"])
            rules = dice.choice([{}, {}, {}, spread(app, 1), repel(app), prefer("podAntiAffinity", app)])
            template = pod(app, app, None, *size, **rules)
            uid = f"00000000-0000-4000-9000-{number:012}"
            replicas = 55 if number % 3 == 0 else 50
            yield {
                "apiVersion": "apps/v1",
                "kind": "ReplicaSet",
                "metadata": {"name": app, "namespace": "default", "uid": uid},
                "spec": {
                    "replicas": replicas,
                    "selector": {"matchLabels": {"app": app}},
                    "template": {"metadata": {"labels": {"app": app}}, "spec": template["spec"]},
                },
            }
            for i in range(replicas):
                serial += 1
                replica = pod(f"{app}-{i}", app, (number * 50 + i) % nodes if i < 50 else None, *size, **rules)
                replica["metadata"]["ownerReferences"] = [
                    {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "uid": uid, "controller": True}
                ]
                yield production_detail(replica, serial) if detailed else replica

    return objects


def backlog() -> Iterator[Object]:
    """10,000 pods of 100 apps that fit on none of 5,000 nodes, for four causes."""
    yield from (node(i) for i in range(5000))
    yield from (pod(f"agent-{i}", "agent", i) for i in range(5000))
    causes: list[Object] = [{"cpu": "8"}, {"memory": "64Gi"}, {"nodeSelector": {"pool": "gone"}}, repel("agent")]
    refused = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
    for number in range(100):
        app, cause = f"app-{number}", causes[number % len(causes)]
        for i in range(100):
            yield pod(f"{app}-{i}", app, **cause) | {"status": {"phase": "Pending", "conditions": [refused]}}


def read_rows(path: Path, *columns: str) -> Iterator[dict[str, str]]:
    with path.open(newline="") as lines:
        rows = csv.DictReader(lines)
        if missing := [column for column in columns if column not in (rows.fieldnames or ())]:
            raise SystemExit(f"error: {path} has no column {missing[0]}")
        yield from rows


def openb(folder: Path) -> Iterator[Object]:
    """Alibaba's GPU cluster trace of 2023. Every task is pending at once, and a shared GPU counts as a whole one."""
    for index, row in enumerate(read_rows(folder / "nodes.csv", "cpu_milli", "memory_mib", "gpu", "model")):
        gpus = {"example.com/gpu": row["gpu"]} if int(row["gpu"]) else {}
        yield node(
            index,
            f"{row['cpu_milli']}m",
            f"{row['memory_mib']}Mi",
            {"gpu-model": row["model"]} if gpus else None,
            **gpus,
        )
    for row in read_rows(folder / "pods.csv", "name", "cpu_milli", "memory_mib", "num_gpu", "gpu_spec"):
        task = pod(row["name"], "task", None, f"{row['cpu_milli']}m", f"{row['memory_mib']}Mi")
        if int(row["num_gpu"]):
            task["spec"]["containers"][0]["resources"]["limits"] = {"example.com/gpu": row["num_gpu"]}
        if row["gpu_spec"]:
            models = {"key": "gpu-model", "operator": "In", "values": row["gpu_spec"].split("|")}
            task["spec"]["affinity"] = {
                "nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": [models]}]}}
            }
        yield task


WORKLOADS: dict[str, Workload] = {
    "basic": uniform(1000, 10000, {}),
    "spread": uniform(5000, 5000, spread("web", 5)),
    "anti-affinity": uniform(1000, 2000, repel("web")),
    "preferred-affinity": uniform(5000, 5000, prefer("podAffinity", "web")),
    "fleet": fleet(1000, detailed=False),
    "tenth": fleet(500, detailed=True),
    "limit": fleet(5000, detailed=True),
    "backlog": backlog,
}
