"""Cases for the volume plugins."""

from tools.conformance.generators.dice import ZONES, Dice
from tools.kube.objects import HOST, ZONE, Object, make

CSI = "disk.csi.example.com"


def volumes(dice: Dice) -> Object:
    nodes = dice.nodes(3, 7, odd=0.3)
    storage, tracked = "storage.k8s.io/v1", dice.maybe(0.4)
    limited: Object = {
        "allowedTopologies": [{"matchLabelExpressions": [{"key": ZONE, "values": dice.some(ZONES, 1, 2)}]}]
    }
    objects = nodes + [
        make(
            storage,
            "StorageClass",
            "zonal",
            provisioner=CSI,
            volumeBindingMode="WaitForFirstConsumer",
            **(limited if dice.maybe(0.5) else {}),
        ),
        make(
            storage,
            "StorageClass",
            "local",
            provisioner="kubernetes.io/no-provisioner",
            volumeBindingMode="WaitForFirstConsumer",
        ),
        make(storage, "StorageClass", "instant", provisioner=CSI),
        make(storage, "CSIDriver", CSI, spec={"storageCapacity": tracked}),
    ]
    objects += [
        make(
            storage,
            "CSIStorageCapacity",
            zone,
            "default",
            storageClassName="zonal",
            nodeTopology={"matchLabels": {ZONE: zone}},
            capacity=dice.choice(["5Gi", "100Gi"]),
        )
        for zone in ZONES
        if tracked and dice.maybe(0.8)
    ]

    def pinned(key: str, value: str) -> Object:
        return {
            "required": {
                "nodeSelectorTerms": [{"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]}]
            }
        }

    def claim(name: str, storage_class: str, mode: str = "ReadWriteOnce") -> Object:
        objects.append(
            make(
                "v1",
                "PersistentVolumeClaim",
                name,
                "default",
                spec={
                    "storageClassName": storage_class,
                    "accessModes": [mode],
                    "resources": {"requests": {"storage": dice.choice(["2Gi", "10Gi", "40Gi"])}},
                },
            )
        )
        return objects[-1]

    def bound_claim(name: str, zone: str | None, mode: str = "ReadWriteOnce") -> None:
        pvc, by_label = claim(name, "zonal", mode), dice.maybe(0.3)
        pvc["spec"]["volumeName"] = f"pv-{name}"
        pvc["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
        pvc["status"] = {"phase": "Bound"}
        objects.append(
            make(
                "v1",
                "PersistentVolume",
                f"pv-{name}",
                meta={"labels": {ZONE: zone}} if zone and by_label else None,
                spec={
                    "storageClassName": "zonal",
                    "accessModes": [mode],
                    "capacity": {"storage": "40Gi"},
                    "claimRef": {"namespace": "default", "name": name},
                    "csi": {"driver": CSI, "volumeHandle": name},
                    **({"nodeAffinity": pinned(ZONE, zone)} if zone and not by_label else {}),
                },
                status={"phase": "Bound"},
            )
        )

    def mounting(name: str, claims: list[str]) -> Object:
        pod = dice.pod(name)
        pod["metadata"]["namespace"] = "default"
        pod["spec"]["volumes"] = [{"name": c, "persistentVolumeClaim": {"claimName": c}} for c in claims]
        return pod

    in_use = []
    for node in nodes:
        name = node["metadata"]["name"]
        if dice.maybe(0.85):
            driver = {"name": CSI, "nodeID": name, "allocatable": {"count": dice.randint(1, 4)}}
            objects.append(make(storage, "CSINode", name, spec={"drivers": [driver]}))
        for i in range(dice.randint(0, 2)):
            objects.append(
                make(
                    "v1",
                    "PersistentVolume",
                    f"local-{name}-{i}",
                    spec={
                        "storageClassName": "local",
                        "accessModes": ["ReadWriteOnce"],
                        "local": {"path": f"/mnt/{i}"},
                        "capacity": {"storage": dice.choice(["5Gi", "50Gi"])},
                        "nodeAffinity": pinned(HOST, name),
                    },
                    status={"phase": "Available"},
                )
            )
        for i in range(dice.randint(0, 2)):
            in_use.append(f"data-{name}-{i}")
            bound_claim(
                in_use[-1],
                node["metadata"]["labels"].get(ZONE),
                dice.choice(["ReadWriteOnce"] * 2 + ["ReadWriteOncePod"]),
            )
            objects.append(dice.bind(mounting(f"on-{name}-{i}", in_use[-1:]), node))
    wanted = []
    for i in range(dice.choice([1, 1, 2, 3])):
        kind = dice.choice(["bound"] * 5 + ["zonal"] * 5 + ["local"] * 5 + ["shared"] * 3 + ["instant", "missing"])
        wanted.append(in_use.pop() if kind == "shared" and in_use else f"{kind}-{i}")
        if kind == "bound":
            bound_claim(wanted[-1], dice.choice(ZONES))
        elif kind in ("zonal", "local", "instant"):
            claim(wanted[-1], kind)
    return {"objects": objects, "pending": [mounting("probe", wanted)], "fresh": True}
