"""A stand-in for every node's kubelet."""

import threading
import time
from contextlib import suppress

from tools.kube.client import ApiError, Client
from tools.kube.objects import Object
from tools.kube.programs import wait_for_quiet


class Kubelet:
    """Starts bound pods, ends deleted ones, and collects the pods of deleted nodes, until `close`."""

    def __init__(self, api: Client) -> None:
        self._api, self._changed_at, self._closed = api, time.monotonic(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def settle(self, quiet: float) -> None:
        """Returns once no pod has come, gone or been bound for `quiet` seconds."""
        wait_for_quiet(lambda: self._changed_at, quiet, "the pods to settle", 300)
        if not self._thread.is_alive():
            raise SystemExit("error: the stand-in kubelet stopped")

    def _run(self) -> None:
        seen: object = None
        while not self._closed.wait(0.3):
            nodes = {node["metadata"]["name"] for node in self._api.call("GET", "/api/v1/nodes")["items"]}
            pods = self._api.call("GET", "/api/v1/pods")["items"]
            if (state := [(pod["metadata"]["uid"], pod["spec"].get("nodeName")) for pod in pods]) != seen:
                seen, self._changed_at = state, time.monotonic()
            for pod in pods:
                if pod["spec"].get("nodeName"):
                    with suppress(ApiError):  # It was deleted meanwhile.
                        self._tend({**pod, "apiVersion": "v1", "kind": "Pod"}, nodes)

    def _tend(self, pod: Object, nodes: set[str]) -> None:
        if "deletionTimestamp" in pod["metadata"] or pod["spec"]["nodeName"] not in nodes:
            self._api.delete(pod)
        elif pod["status"]["phase"] == "Pending":
            now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            ready = [{"type": kind, "status": "True", "lastTransitionTime": now} for kind in ("PodScheduled", "Ready")]
            self._api.set_status(pod, {"phase": "Running", "startTime": now, "conditions": ready})
