"""A stand-in for every node's kubelet."""

import http
import threading
import time
from contextlib import suppress

from tools.kube.client import ApiError, Client
from tools.kube.objects import Object, make, object_path
from tools.kube.programs import wait_for_quiet

HEARTBEAT_SECONDS = 2


def started_status(pod: Object) -> Object:
    """A pod whose image has `broken` in its name crashes for ever. Any other is Ready at once."""
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    container = pod["spec"]["containers"][0]
    crashes = "broken" in container["image"]
    status: Object = {
        "phase": "Running",
        "startTime": now,
        "conditions": [
            {"type": "PodScheduled", "status": "True", "lastTransitionTime": now},
            {"type": "Ready", "status": str(not crashes), "lastTransitionTime": now},
        ],
    }
    if crashes:
        crashing = {"ready": False, "restartCount": 9, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
        status["containerStatuses"] = [
            {"name": container["name"], "image": container["image"], "imageID": "", **crashing}
        ]
    return status


class Kubelet:
    """Renews Leases, starts bound pods, ends deleted ones, and collects the pods of deleted nodes, until `close`.

    It does nothing on the nodes that are named in `dead`.
    """

    def __init__(self, api: Client) -> None:
        self.dead: frozenset[str] = frozenset()
        self._api, self._changed_at, self._closed = api, time.monotonic(), threading.Event()
        self._threads = [threading.Thread(target=loop, daemon=True) for loop in (self._watch_pods, self._beat)]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closed.set()
        for thread in self._threads:
            thread.join()

    def settle(self, quiet: float) -> None:
        """Returns once no pod has come, gone or been bound for `quiet` seconds."""
        wait_for_quiet(lambda: self._changed_at, quiet, "the pods to settle", 300)
        if not all(thread.is_alive() for thread in self._threads):
            raise SystemExit("error: the stand-in kubelet stopped")

    def _node_names(self) -> set[str]:
        return {node["metadata"]["name"] for node in self._api.call("GET", "/api/v1/nodes")["items"]}

    def _beat(self) -> None:
        while not self._closed.wait(HEARTBEAT_SECONDS):
            spec = {"renewTime": time.strftime("%Y-%m-%dT%H:%M:%S.000000Z", time.gmtime())}
            for name in self._node_names() - self.dead:
                lease = make("coordination.k8s.io/v1", "Lease", name, "kube-node-lease", spec=spec)
                try:
                    self._api.call("PATCH", object_path(lease), lease)
                except ApiError as error:
                    if error.status != http.HTTPStatus.NOT_FOUND:
                        raise
                    self._api.create(lease)

    def _watch_pods(self) -> None:
        seen: object = None
        while not self._closed.wait(0.3):
            # Nodes are listed last, so that the node of a pod that was just bound is among them.
            pods = self._api.call("GET", "/api/v1/pods")["items"]
            nodes = self._node_names()
            if (state := [(pod["metadata"]["uid"], pod["spec"].get("nodeName")) for pod in pods]) != seen:
                seen, self._changed_at = state, time.monotonic()
            for pod in pods:
                if (node := pod["spec"].get("nodeName")) and node not in self.dead & nodes:
                    with suppress(ApiError):  # It was deleted meanwhile.
                        self._tend({**pod, "apiVersion": "v1", "kind": "Pod"}, nodes)

    def _tend(self, pod: Object, nodes: set[str]) -> None:
        if "deletionTimestamp" in pod["metadata"] or pod["spec"]["nodeName"] not in nodes:
            # Finalizers are left to their owners. The uid spares a StatefulSet's next pod of the same name.
            options = {"gracePeriodSeconds": 0, "preconditions": {"uid": pod["metadata"]["uid"]}}
            self._api.call("DELETE", object_path(pod), options)
        elif pod["status"]["phase"] == "Pending":
            self._api.set_status(pod, started_status(pod))
