"""Cases for the queueing hints."""

from typing import Any

from tools.conformance.generators.dice import ZONES, Dice
from tools.kube.objects import CORDON_TAINT, HOST, REQUIRED, ZONE, Object, make


def requeue(dice: Dice) -> Object:
    """One pod that one cause keeps pending, and one kubectl command that is often aimed at that cause."""
    nodes = dice.nodes(2, 4, odd=0.25)
    pods = dice.running(nodes, 0, 1)
    probe = dice.probe("probe", nodes, picky=0.3) if dice.maybe(0.4) else dice.pod("probe")
    spec, namespace, labels = probe["spec"], probe["metadata"]["namespace"], probe["metadata"]["labels"]
    name = (target := dice.choice(nodes))["metadata"]["name"]
    topology = dice.choice([HOST, HOST, ZONE])

    def neighbour(pod_name: str, pod_labels: Object, **extra: Any) -> Object:
        return make(
            "v1",
            "Pod",
            pod_name,
            namespace,
            {"labels": dict(pod_labels)},
            spec={"containers": [{"name": "c", "image": "example.com/web:1.4"}], **extra},
        )

    def block(nodes_held: list[Object], pod_labels: Object, copies: int = 1, **extra: Any) -> None:
        pods.extend(
            dice.bind(neighbour(f"peer-{node['metadata']['name']}-{i}", pod_labels, **extra), node)
            for node in nodes_held
            for i in range(copies)
        )

    def term(side: str, wanted: Object) -> Object:
        return {side: {REQUIRED: [{"labelSelector": {"matchLabels": wanted}, "topologyKey": topology}]}}

    peer = ["pod", f"peer-{name}-0", "-n", namespace]
    anywhere = {"nodeSelector": {HOST: name}, "tolerations": [{"operator": "Exists"}]}
    add_node = (["apply", "-f", "change.json"], dice.node("node-new", odd=1))
    delete_node, delete_peer = (["delete", "node", name], None), (["delete", *peer], None)
    relabel_peer = (["label", *peer, f"app={dice.choice(['other', 'cache'])}", "--overwrite"], None)
    relabel_probe = (["label", "pod", "probe", "-n", namespace, "app=other", "--overwrite"], None)
    taint_node, cordon = (["taint", "node", name, "retired=true:NoSchedule"], None), (["cordon", name], None)
    rezone = (["label", "node", name, f"{ZONE}={dice.choice([*ZONES, 'zone-d'])}", "--overwrite"], None)
    unzone = (["label", "node", name, f"{ZONE}-"], None)
    add_cache = (["apply", "-f", "change.json"], neighbour("newcomer", {"app": "cache"}, **anywhere))
    aimed: list[tuple[list[str], Object | None]]
    cause = dice.choice(["skew"] * 4 + ["full", "port", "repelled", "repels", "lonely", "selector", "taint"])
    if cause == "skew":
        # The emptiest domain has no room, so the pod is stuck until the skew itself changes.
        spec["topologySpreadConstraints"] = [{**dice.spread(topology, labels["app"], hard=1), "maxSkew": 1}]
        target["status"]["allocatable"]["pods"] = "1"
        pods[:] = [p for p in pods if p["spec"]["nodeName"] != name]
        block([target], labels)
        block([n for n in nodes if n is not target], labels, copies=2)
        other = next(p["metadata"]["name"] for p in reversed(pods))
        aimed = [
            delete_node,
            taint_node,
            taint_node,
            cordon,
            rezone,
            unzone,
            relabel_probe,
            add_node,
            delete_peer,
            (["label", "pod", other, "-n", namespace, "app=other", "--overwrite"], None),
        ]
    elif cause == "full":
        for node in nodes:
            node["status"]["allocatable"]["cpu"] = "4"
        spec["containers"][0]["resources"] = {"requests": {"cpu": "1500m"}}
        block(
            nodes,
            {"app": "cache"},
            containers=[{"name": "c", "image": "example.com/db:16", "resources": {"requests": {"cpu": "3"}}}],
        )
        aimed = [delete_peer, add_node]
    elif cause == "port":
        port = {"name": "proxy", "image": "example.com/other:2", "ports": [{"containerPort": 443, "hostPort": 443}]}
        spec["containers"].append(port)
        block(nodes, {"app": "cache"}, containers=[port])
        aimed = [delete_peer, add_node]
    elif cause == "repelled":
        block(nodes, {"app": "cache"}, affinity=term("podAntiAffinity", {"app": labels["app"]}))
        aimed = [delete_peer, delete_peer, delete_node, relabel_probe, rezone, unzone, add_node]
    elif cause == "repels":
        spec["affinity"] = term("podAntiAffinity", {"app": "cache"})
        block(nodes, {"app": "cache"})
        aimed = [delete_peer, delete_node, relabel_peer, rezone, unzone, add_node]
    elif cause == "lonely":
        spec["affinity"] = term("podAffinity", {"app": "cache"})
        block(nodes, {"app": "other"})
        aimed = [add_cache, relabel_peer]
    elif cause == "selector":
        spec["nodeSelector"] = {"pool": "fast"}
        block(nodes, {"app": "other"})
        aimed = [(["label", "node", name, f"pool={dice.choice(['fast', 'fast', 'slow'])}"], None)]
    else:
        block(nodes, {"app": "other"})
        spec.pop("tolerations", None)
        for node in nodes:
            node["spec"] = dice.choice(
                [
                    {"taints": [{"key": "reserved", "effect": "NoSchedule"}]},
                    {"unschedulable": True, "taints": [CORDON_TAINT]},
                ]
            )
        lift = (
            ["uncordon", name]
            if target["spec"].get("unschedulable")
            else ["taint", "node", name, "reserved:NoSchedule-"]
        )
        aimed = [(lift, None), (lift, None), add_node]
    stray = [add_node, delete_node, delete_peer, relabel_peer, relabel_probe, taint_node, cordon, rezone, add_cache]
    command, manifest = dice.choice(aimed if dice.maybe(0.75) else stray)
    return {
        "objects": nodes + pods,
        "pending": [probe],
        "command": command,
        **({"manifest": manifest} if manifest else {}),
    }


def requeue_without_hints(dice: Dice) -> Object:
    return {**requeue(dice), "featureGates": "SchedulerQueueingHints=false"}
