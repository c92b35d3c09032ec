"""Cases for DynamicResources."""

from tools.conformance.generators.dice import Dice
from tools.kube.objects import Object, make

GPU = "gpu.example.com"


def devices(dice: Dice) -> Object:
    nodes, version = dice.nodes(2, 6, odd=0.3), "resource.k8s.io/v1"
    objects = nodes + [
        make(version, "DeviceClass", GPU, spec={"selectors": [{"cel": {"expression": f'device.driver == "{GPU}"'}}]})
    ]
    for node in nodes:
        name = node["metadata"]["name"]
        cards = [
            {
                "name": f"gpu-{i}",
                "capacity": {"memory": {"value": dice.choice(["16Gi", "80Gi"])}},
                "attributes": {
                    "model": {"string": dice.choice(["small", "large"])},
                    "numa": {"int": dice.randint(0, 1)},
                    "driverVersion": {"version": dice.choice(["1.2.0", "2.0.1"])},
                },
            }
            for i in range(dice.choice([0, 1, 2, 4, 4, 6]))
        ]
        if not cards:
            continue
        objects.append(
            make(
                version,
                "ResourceSlice",
                name,
                spec={
                    "driver": GPU,
                    "nodeName": name,
                    "devices": cards,
                    "pool": {"name": name, "generation": 1, "resourceSliceCount": 1},
                },
            )
        )
        for card in dice.some(cards, 0, 2):
            here = {
                "nodeSelectorTerms": [{"matchFields": [{"key": "metadata.name", "operator": "In", "values": [name]}]}]
            }
            result = {"request": "gpu", "driver": GPU, "pool": name, "device": card["name"]}
            objects.append(
                make(
                    version,
                    "ResourceClaim",
                    f"taken-{name}-{card['name']}",
                    "default",
                    spec={"devices": {"requests": [{"name": "gpu", "exactly": {"deviceClassName": GPU}}]}},
                    status={"allocation": {"devices": {"results": [result]}, "nodeSelector": here}},
                )
            )

    def ask() -> Object:
        tests = dice.some(
            [
                f'device.attributes["{GPU}"].model == "large"',
                f'device.capacity["{GPU}"].memory.compareTo(quantity("40Gi")) >= 0',
                f'device.attributes["{GPU}"].driverVersion.isGreaterThan(semver("1.5.0"))',
                f'cel.bind(gpu, device.attributes["{GPU}"], gpu.numa == 0 || gpu.model.startsWith("s"))',
            ],
            0,
            dice.choice([1, 1, 2]),
        )
        amount = {"allocationMode": "All"} if dice.maybe(0.1) else {"count": dice.choice([1, 1, 2, 3])}
        return {"deviceClassName": GPU, "selectors": [{"cel": {"expression": test}} for test in tests], **amount}

    wanted: Object = {
        "requests": [
            {
                "name": f"gpu{i}",
                **(
                    {"firstAvailable": [{"name": "best", **ask()}, {"name": "other", **ask()}]}
                    if dice.maybe(0.2)
                    else {"exactly": ask()}
                ),
            }
            for i in range(dice.choice([1, 1, 2]))
        ]
    }
    if dice.maybe(0.3):
        wanted["constraints"] = [{"matchAttribute": f"{GPU}/numa"}]
    taken = [o["metadata"]["name"] for o in objects if o["kind"] == "ResourceClaim"]
    objects.append(make(version, "ResourceClaim", "wanted", "default", spec={"devices": wanted}))
    probe = dice.pod("probe")
    probe["metadata"]["namespace"] = "default"
    probe["spec"]["resourceClaims"] = [
        {"name": "gpu", "resourceClaimName": dice.choice(taken) if taken and dice.maybe(0.1) else "wanted"}
    ]
    return {"objects": objects, "pending": [probe], "fresh": True}
