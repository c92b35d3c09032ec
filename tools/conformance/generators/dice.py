"""The random nodes, pods and rules that every generator draws on."""

import random
from typing import Any

from tools.kube.objects import CORDON_TAINT, HOST, PREFERRED, REQUIRED, ZONE, Object, make

ZONES = ["zone-a", "zone-b", "zone-c"]
APPS = ["web", "api", "db"]
IMAGES = {"example.com/web:1.4": 410_000_000, "example.com/api:latest": 90_000_000, "example.com/db:16": 1_900_000_000}
TAINTS = [
    {"key": "dedicated", "value": "gpu", "effect": "NoSchedule"},
    {"key": "dedicated", "value": "batch", "effect": "NoSchedule"},
    {"key": "spot", "effect": "PreferNoSchedule"},
    {"key": "old", "value": "yes", "effect": "PreferNoSchedule"},
    {"key": "maintenance", "effect": "NoExecute"},
]

# Part of every case. They are created once, because a namespace cannot be deleted without a controller.
FIXTURES = [
    make("v1", "Namespace", "team-a", meta={"labels": {"env": "prod"}}),
    make("v1", "Namespace", "team-b", meta={"labels": {"env": "dev"}}),
    *(
        make("scheduling.k8s.io/v1", "PriorityClass", name, value=value)
        for name, value in [("filler", -10), ("low", 100), ("medium", 1000), ("high", 100000)]
    ),
    make("scheduling.k8s.io/v1", "PriorityClass", "polite", value=50000, preemptionPolicy="Never"),
    make(
        "node.k8s.io/v1",
        "RuntimeClass",
        "sandbox",
        handler="sandbox",
        overhead={"podFixed": {"cpu": "250m", "memory": "120Mi"}},
        scheduling={"tolerations": [{"key": "dedicated", "operator": "Exists"}]},
    ),
    make(
        "v1",
        "LimitRange",
        "defaults",
        "team-b",
        spec={"limits": [{"type": "Container", "defaultRequest": {"cpu": "150m", "memory": "300Mi"}}]},
    ),
]


class Dice(random.Random):
    started = 0

    def maybe(self, probability: float) -> bool:
        return self.random() < probability

    def some(self, items: list[Any], least: int, most: int) -> list[Any]:
        return self.sample(items, self.randint(least, min(most, len(items))))

    def node(self, name: str, odd: float = 1) -> Object:
        labels = {HOST: name, "disk": self.choice(["ssd", "hdd"]), "generation": str(self.randint(3, 6))}
        if not self.maybe(0.1 * odd):
            labels[ZONE] = self.choice(ZONES)
        room = {
            "cpu": self.choice(["2", "4", "3920m", "7910m", "16"]),
            "memory": self.choice(["4Gi", "8Gi", "15.5Gi", "16374584Ki", "32G"]),
            "ephemeral-storage": self.choice(["20Gi", "95551679124"]),
            "pods": self.choice(["4", "17", "110", "110", "110"]),
        }
        if self.maybe(0.3):
            room["example.com/gpu"] = self.choice(["1", "4"])
        if self.maybe(0.2):
            room["hugepages-2Mi"] = "1Gi"
        taints = list({(t["key"], t["effect"]): t for t in TAINTS if self.maybe(0.11 * odd)}.values())
        spec: Object = {"taints": taints} if taints else {}
        if self.maybe(0.06 * odd):
            spec = {"unschedulable": True, "taints": [*taints, CORDON_TAINT]}
        images = [{"names": [image], "sizeBytes": size} for image, size in IMAGES.items() if self.maybe(0.35)]
        return make(
            "v1",
            "Node",
            name,
            meta={"labels": labels},
            spec=spec,
            status={"capacity": room, "allocatable": room, "images": images},
        )

    def nodes(self, least: int, most: int, odd: float = 1) -> list[Object]:
        return [self.node(f"node-{i}", odd) for i in range(self.randint(least, most))]

    def container(self, name: str, big: bool) -> Object:
        amounts = {}
        if self.maybe(0.8):
            amounts["cpu"] = self.choice(["500m", "1", "1.5", "2500m", "6"] if big else ["50m", "0.25", "333m", "1"])
        if self.maybe(0.8):
            amounts["memory"] = self.choice(["1Gi", "2.5Gi", "3G", "9Gi"] if big else ["64Mi", "500M", "1e9", "1Gi"])
        if self.maybe(0.08):
            amounts["ephemeral-storage"] = self.choice(["1Gi", "25Gi"] if big else ["1Gi"])
        resources = {"limits" if self.maybe(0.15) else "requests": amounts}
        if self.maybe(0.07):
            resources.setdefault("limits", {})["example.com/gpu"] = self.choice(["1", "2"])
        if self.maybe(0.03) and "memory" in amounts:
            resources.setdefault("limits", {})["hugepages-2Mi"] = "600Mi"
        image = self.choice([*IMAGES, "example.com/api", "example.com/other:2"])
        return {"name": name, "image": image, "resources": resources}

    def selector(self) -> Object:
        if self.maybe(0.7):
            return {"matchLabels": {"app": self.choice(APPS)}}
        if self.maybe(0.1):
            return {}
        if self.maybe(0.3):
            return {"matchExpressions": [{"key": "canary", "operator": self.choice(["Exists", "DoesNotExist"])}]}
        return {
            "matchExpressions": [
                {"key": "app", "operator": self.choice(["In", "In", "NotIn"]), "values": self.some(APPS, 1, 2)}
            ]
        }

    def node_term(self, nodes: list[Object]) -> Object:
        if self.maybe(0.15):
            name = self.choice(nodes)["metadata"]["name"]
            return {
                "matchFields": [
                    {"key": "metadata.name", "operator": self.choice(["In", "In", "NotIn"]), "values": [name]}
                ]
            }
        return {
            "matchExpressions": self.some(
                [
                    {"key": ZONE, "operator": self.choice(["In", "NotIn"]), "values": self.some(ZONES, 1, 2)},
                    {"key": "generation", "operator": self.choice(["Gt", "Lt"]), "values": [str(self.randint(3, 6))]},
                    {"key": "disk", "operator": "In", "values": ["ssd"]},
                    {"key": ZONE, "operator": self.choice(["Exists", "Exists", "DoesNotExist"])},
                ],
                1,
                2,
            )
        }

    def pod_term(self) -> Object:
        term: Object = {"labelSelector": self.selector(), "topologyKey": self.choice([HOST, ZONE])}
        if self.maybe(0.15):
            term["namespaces"] = self.some(["default", "team-a", "team-b"], 1, 2)
        if self.maybe(0.15):
            term["namespaceSelector"] = self.choice([{}, {"matchLabels": {"env": "prod"}}])
        if self.maybe(0.15):
            term[self.choice(["matchLabelKeys", "mismatchLabelKeys"])] = ["revision"]
        return term

    def pod_affinity(self, required: float, preferred: float) -> Object:
        affinity: Object = {}
        for side in ("podAffinity", "podAntiAffinity"):
            if self.maybe(required):
                terms = [self.pod_term() for _ in range(self.choice([1, 1, 1, 2]))]
                affinity.setdefault(side, {})[REQUIRED] = terms
            if self.maybe(preferred):
                terms = [
                    {"weight": self.randint(1, 100), "podAffinityTerm": self.pod_term()}
                    for _ in range(self.randint(1, 2))
                ]
                affinity.setdefault(side, {})[PREFERRED] = terms
        return affinity

    def spread(self, key: str, app: str, hard: float = 0.6) -> Object:
        constraint: Object = {
            "maxSkew": self.choice([1, 1, 2]),
            "topologyKey": key,
            "whenUnsatisfiable": "DoNotSchedule" if self.maybe(hard) else "ScheduleAnyway",
            "labelSelector": {"matchLabels": {"app": app}} if self.maybe(0.8) else self.selector(),
        }
        if constraint["whenUnsatisfiable"] == "DoNotSchedule" and self.maybe(0.2):
            constraint["minDomains"] = self.randint(2, 5)
        for policy in ("nodeTaintsPolicy", "nodeAffinityPolicy"):
            if self.maybe(0.4):
                constraint[policy] = self.choice(["Honor", "Ignore"])
        if self.maybe(0.15):
            constraint["matchLabelKeys"] = ["revision"]
        return constraint

    def pod(self, name: str, big: bool = False) -> Object:
        labels = {"app": self.choice(APPS), "revision": self.choice(["r1", "r2"])}
        if self.maybe(0.2):
            labels["canary"] = "true"
        spec: Object = {"containers": [self.container(f"c{i}", big and not i) for i in range(self.choice([1, 1, 2]))]}
        if self.maybe(0.2):
            spec["initContainers"] = [
                {**self.container(f"init{i}", big), **({"restartPolicy": "Always"} if self.maybe(0.5) else {})}
                for i in range(self.randint(1, 3))
            ]
        if self.maybe(0.13):
            port = {"containerPort": 8080, "protocol": self.choice(["TCP", "TCP", "UDP"])}
            if self.maybe(0.25):
                spec["hostNetwork"] = True
            else:
                port |= {"hostPort": 8080, **self.choice([{}, {}, {"hostIP": "127.0.0.1"}, {"hostIP": "127.0.0.2"}])}
            self.choice(spec["containers"] + spec.get("initContainers", []))["ports"] = [port]
        if self.maybe(0.07):
            spec["runtimeClassName"] = "sandbox"
        namespace = self.choice(["default"] * 5 + ["team-a", "team-b"])
        return make("v1", "Pod", name, namespace, {"labels": labels}, spec=spec)

    def bind(self, pod: Object, node: Object) -> Object:
        """Start times are all different, so that preemption has no tie to break at random."""
        self.started += 1
        pod["spec"]["nodeName"] = node["metadata"]["name"]
        pod["status"] = {
            "phase": "Running",
            "startTime": f"2025-01-{self.randint(1, 28):02}T00:{self.started % 60:02}:{self.started // 60:02}Z",
        }
        return pod

    def running(self, nodes: list[Object], least: int, most: int, leaving: float = 0) -> list[Object]:
        pods = []
        for node in nodes:
            for i in range(self.randint(least, most)):
                pod = self.bind(self.pod(f"on-{node['metadata']['name']}-{i}"), node)
                if affinity := self.pod_affinity(0.04, 0.08):
                    pod["spec"]["affinity"] = affinity
                if self.maybe(leaving):
                    pod["status"]["phase"] = self.choice(["Succeeded", "Failed"])
                elif self.maybe(leaving):
                    pod["metadata"]["deletionTimestamp"] = "2025-02-01T00:00:00Z"
                pods.append(pod)
        return pods

    def probe(self, name: str, nodes: list[Object], picky: float = 1) -> Object:
        pod = self.pod(name, big=self.maybe(0.4))
        spec = pod["spec"]
        if self.maybe(0.5):
            spec["tolerations"] = self.some(
                [
                    {"key": "dedicated", "operator": "Exists"},
                    {"key": "dedicated", "value": "gpu", "effect": "NoSchedule"},
                    {"key": "spot", "operator": "Exists", "effect": "PreferNoSchedule"},
                    {"key": "maintenance", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 60},
                    {"operator": "Exists", "effect": "NoSchedule"},
                    {"operator": "Exists"},
                ],
                1,
                2,
            )
        if self.maybe(0.15 * picky):
            spec["nodeSelector"] = self.choice([{"disk": "ssd"}, {ZONE: self.choice(ZONES)}])
        affinity = self.pod_affinity(0.15 * picky, 0.25)
        if self.maybe(0.2 * picky):
            terms = [self.node_term(nodes) for _ in range(self.randint(1, 2))]
            affinity["nodeAffinity"] = {REQUIRED: {"nodeSelectorTerms": terms}}
        if self.maybe(0.3):
            affinity.setdefault("nodeAffinity", {})[PREFERRED] = [
                {"weight": self.randint(1, 100), "preference": self.node_term(nodes)} for _ in range(self.randint(1, 3))
            ]
        if affinity:
            spec["affinity"] = affinity
        if self.maybe(0.4 * picky):
            app = pod["metadata"]["labels"]["app"]
            spec["topologySpreadConstraints"] = [self.spread(key, app) for key in self.some([HOST, ZONE], 1, 2)]
        return pod
