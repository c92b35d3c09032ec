"""Many pending pods that compete for the same room."""

import copy

from tools.conformance.generators.dice import Dice
from tools.kube.objects import Object


def contention(dice: Dice) -> Object:
    """Nodes all differ in size, which makes ties rare."""
    nodes = dice.nodes(3, 6, odd=0.4)
    for node, cpu in zip(nodes, dice.sample(range(2500, 9000, 430), len(nodes)), strict=True):
        node["status"]["allocatable"]["cpu"] = f"{cpu}m"
    running = dice.running(nodes, 1, 3)
    for pod in running:
        pod["spec"]["containers"][0]["resources"] = {"requests": {"cpu": f"{dice.randint(3, 14)}00m"}}
    is_ranked, pending = dice.maybe(0.6), []
    for _ in range(dice.randint(3, 6)):
        template = dice.probe("template", nodes, picky=0.8)
        template["metadata"]["namespace"] = "default"
        requests = {"cpu": f"{dice.randint(3, 22)}00m", "memory": f"{dice.randint(2, 20)}00Mi"}
        template["spec"]["containers"][0]["resources"] = {"requests": requests}
        if is_ranked and (name := dice.choice([None, "filler", "low", "medium", "high", "polite"])):
            template["spec"]["priorityClassName"] = name
        pending += [copy.deepcopy(template) for _ in range(dice.randint(1, 4))]
    dice.shuffle(pending)
    for index, pod in enumerate(pending):
        pod["metadata"]["name"] = f"queued-{index:02}"
    return {"objects": nodes + running, "pending": pending}
