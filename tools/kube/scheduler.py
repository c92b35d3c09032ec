"""A running kube-scheduler, and its structured log."""

import json
import re
import subprocess
import threading
import time
from collections import deque
from collections.abc import Sequence

from tools.kube.control_plane import ControlPlane
from tools.kube.objects import Object
from tools.kube.programs import program, wait_for_quiet

# A log line's fields, with its message under `msg`.
Entry = dict[str, str]

LOG_LINE = re.compile(r'^[IWE]\d{4} \S+\s+\d+ \S+\] "((?:[^"\\]|\\.)*)"(.*)')
LOG_FIELD = re.compile(r' ([\w ]+)=("(?:[^"\\]|\\.)*"|\S+)')


def unquote(value: str) -> str:
    return value[1:-1].replace('\\"', '"') if value.startswith('"') else value


class Scheduler:
    """Runs until `close`."""

    def __init__(self, plane: ControlPlane, config: Object | None = None, flags: Sequence[str] = ()) -> None:
        config, path = config or {}, plane.folder / "scheduler.json"
        client = {
            "qps": 10000,
            "burst": 10000,
            **config.get("clientConnection", {}),
            "kubeconfig": str(plane.kubeconfig),
        }
        whole = {
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "leaderElection": {"leaderElect": False},
            **config,
            "clientConnection": client,
        }
        path.write_text(json.dumps(whole))
        self.log: list[Entry] = []
        self._last_entry_at = time.monotonic()
        self._tail: deque[str] = deque(maxlen=10)
        command = [str(program("kube-scheduler")), f"--config={path}", "--secure-port=0", *flags]
        self._process = subprocess.Popen(command, env=plane.environment, stderr=subprocess.PIPE, text=True)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process.stderr
        for line in self._process.stderr:
            self._tail.append(line)
            if match := LOG_LINE.match(line):
                fields = {name: unquote(value) for name, value in LOG_FIELD.findall(match[2])}
                self.log.append({**fields, "msg": match[1]})
                self._last_entry_at = time.monotonic()

    def check(self) -> None:
        """Exits with the end of its log if the scheduler has stopped."""
        if not self._reader.is_alive():
            raise SystemExit(f"error: kube-scheduler stopped:\n{''.join(self._tail)}")

    def entries(self, since: int, message: str | tuple[str, ...], **fields: str) -> list[Entry]:
        """The entries from index `since` on whose message starts so, and that have these fields."""
        self.check()
        return [e for e in self.log[since:] if e["msg"].startswith(message) and fields.items() <= e.items()]

    def settle(self, quiet: float = 0.15) -> None:
        """Returns once the scheduler has logged nothing for `quiet` seconds."""
        wait_for_quiet(lambda: self._last_entry_at, quiet, "a quiet scheduler")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
