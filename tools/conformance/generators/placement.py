"""Cases for the filters, the scores, scheduler configs and preemption."""

from tools.conformance.generators.dice import APPS, Dice
from tools.kube.objects import PREFERRED, REQUIRED, ZONE, Object, make


def core(dice: Dice) -> Object:
    nodes = dice.nodes(3, 10)
    objects = nodes + dice.running(nodes, 0, 4, leaving=0.05)
    probes = [dice.probe(f"probe-{i}", nodes) for i in range(8)]
    if dice.maybe(0.4):
        objects.append(make("v1", "Service", "web", "default", spec={"clusterIP": "None", "selector": {"app": "web"}}))
    for probe in probes:
        meta = probe["metadata"]
        if dice.maybe(0.25):
            kind, labels = dice.choice(["ReplicaSet", "StatefulSet"]), {"app": meta["labels"]["app"]}
            template = {
                "metadata": {"labels": labels},
                "spec": {"containers": [{"name": "c", "image": "example.com/web:1.4"}]},
            }
            objects.append(
                make(
                    "apps/v1",
                    kind,
                    meta["name"],
                    meta["namespace"],
                    spec={"selector": {"matchLabels": labels}, "template": template},
                )
            )
            meta["ownerReferences"] = [
                {"apiVersion": "apps/v1", "kind": kind, "name": meta["name"], "uid": "owner", "controller": True}
            ]
        if dice.maybe(0.06) and meta["namespace"] != "team-b" and "initContainers" not in probe["spec"]:
            probe["spec"]["resources"] = {"requests": {"cpu": dice.choice(["1", "3"]), "memory": "2Gi"}}
            for container in probe["spec"]["containers"]:
                container["resources"] = {}
        if dice.maybe(0.02):
            probe["spec"]["schedulingGates"] = [{"name": "example.com/quota"}]
    return {"objects": objects, "pending": probes}


def profiles(dice: Dice) -> Object:
    case = core(dice)
    weighted = [
        {"name": name, "weight": dice.randint(1, 5)}
        for name in dice.some(["cpu", "memory", "example.com/gpu", "ephemeral-storage"], 1, 3)
    ]
    strategy: Object = {
        "type": dice.choice(["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"]),
        "resources": weighted,
    }
    if strategy["type"] == "RequestedToCapacityRatio":
        points = sorted(dice.some([0, 20, 50, 85, 100], 2, 4))
        strategy["requestedToCapacityRatio"] = {
            "shape": [{"utilization": u, "score": dice.randint(0, 10)} for u in points]
        }
    ssd = {"matchExpressions": [{"key": "disk", "operator": "In", "values": ["ssd"]}]}
    args = {
        "NodeResourcesFit": {
            "scoringStrategy": strategy,
            **dice.choice(
                [{}, {}, {"ignoredResources": ["example.com/gpu"]}, {"ignoredResourceGroups": ["example.com"]}]
            ),
        },
        "NodeResourcesBalancedAllocation": {"resources": [{"name": r["name"], "weight": 1} for r in weighted]},
        "InterPodAffinity": {
            "hardPodAffinityWeight": dice.randint(0, 50),
            "ignorePreferredTermsOfExistingPods": dice.maybe(0.5),
        },
        "NodeAffinity": {
            "addedAffinity": dice.choice(
                [{REQUIRED: {"nodeSelectorTerms": [ssd]}}, {PREFERRED: [{"weight": 30, "preference": ssd}]}]
            )
        },
        "PodTopologySpread": {
            "defaultingType": "List",
            "defaultConstraints": [
                {
                    "maxSkew": 1,
                    "topologyKey": ZONE,
                    "whenUnsatisfiable": dice.choice(["DoNotSchedule", "ScheduleAnyway"]),
                }
            ],
        },
    }
    scorers = [
        "TaintToleration",
        "NodeAffinity",
        "NodeResourcesFit",
        "PodTopologySpread",
        "InterPodAffinity",
        "NodeResourcesBalancedAllocation",
        "ImageLocality",
    ]
    dice.shuffle(scorers)
    reweighted = [{"name": name, "weight": dice.randint(1, 9)} for name in scorers[:2]]
    profile = {
        "schedulerName": "packer",
        "pluginConfig": [{"name": name, "args": value} for name, value in args.items() if dice.maybe(0.55)],
        "plugins": dice.choice(
            [
                {},
                {"score": {"enabled": reweighted}},
                {"score": {"enabled": reweighted, "disabled": [{"name": "*"}]}},
                {"multiPoint": {"enabled": reweighted, "disabled": [{"name": scorers[2]}]}},
                {
                    "filter": {"enabled": [{"name": "NodeResourcesFit"}]},
                    "postFilter": {"disabled": [{"name": "DefaultPreemption"}]},
                },
            ]
        ),
    }
    for probe in case["pending"][1:]:
        probe["spec"]["schedulerName"] = "packer"
    return {**case, "config": {"profiles": [{"schedulerName": "default-scheduler"}, profile]}}


def preemption(dice: Dice) -> Object:
    nodes = dice.nodes(2, 6, odd=0.4)
    for node in nodes:
        node["status"]["allocatable"]["cpu"] = dice.choice(["3", "4"])
    pods = dice.running(nodes, 3, 6)
    for pod in pods:
        pod["spec"]["containers"][0]["resources"] = {"requests": {"cpu": dice.choice(["300m", "600m", "900m"])}}
        if name := dice.choice([None, "filler", "low", "low", "medium", "high"]):
            pod["spec"]["priorityClassName"] = name
    budgets = [
        make(
            "policy/v1",
            "PodDisruptionBudget",
            app,
            "default",
            spec={"maxUnavailable": allowed, "selector": {"matchLabels": {"app": app}}},
            status={"disruptionsAllowed": allowed, "observedGeneration": 1},
        )
        for app in APPS
        if dice.maybe(0.45)
        for allowed in [dice.choice([0, 0, 1])]
    ]
    probe = dice.probe("probe", nodes, picky=0.7)
    probe["spec"]["containers"][0]["resources"] = {"requests": {"cpu": dice.choice(["1500m", "2", "2800m"])}}
    probe["spec"].pop("initContainers", None)
    probe["spec"]["priorityClassName"] = dice.choice(["low", "medium", "medium", "high", "high", "high", "polite"])
    return {"objects": nodes + pods + budgets, "pending": [probe]}
