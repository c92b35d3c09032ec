"""etcd and kube-apiserver in a temporary folder.

There is no kubelet and no controller manager, so nothing happens to an object unless the caller does it.
"""

import http.client
import json
import secrets
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tools.kube.client import ApiError, Client
from tools.kube.programs import free_port, program, wait_for

# etcd syncs every write, which is slow on a disk.
MEMORY_FOLDER = Path("/dev/shm")


class ControlPlane:
    """Made by `control_plane`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.kubeconfig = folder, folder / "kubeconfig"
        # Nothing is inherited, so no program can find the caller's cluster or proxy.
        self.environment = {"KUBECONFIG": str(self.kubeconfig), "HOME": str(folder)}
        self._port, self._token = free_port(), secrets.token_hex(16)
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self.api = Client(self._port, self._token)

    def start(self, api_server_flags: Sequence[str]) -> None:
        client, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        self.spawn(
            "etcd",
            "--data-dir=etcd",
            "--quota-backend-bytes=8000000000",
            f"--listen-client-urls={client}",
            f"--advertise-client-urls={client}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
        )
        self.run("openssl", "genrsa", "-out", "sa.key", "2048").check_returncode()
        (self.folder / "tokens").write_text(f"{self._token},admin,admin,system:masters\n")
        self.spawn(
            "kube-apiserver",
            f"--etcd-servers={client}",
            "--cert-dir=certs",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={self._port}",
            "--endpoint-reconciler-type=none",
            "--token-auth-file=tokens",
            "--authorization-mode=RBAC",
            "--enable-priority-and-fairness=false",
            "--service-account-key-file=sa.key",
            "--service-account-signing-key-file=sa.key",
            "--service-account-issuer=https://localhost",
            # Each of these needs a controller to undo what it adds.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection",
            *api_server_flags,
        )
        cluster = {"server": f"https://127.0.0.1:{self._port}", "insecure-skip-tls-verify": True}
        kubeconfig = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "local",
            "clusters": [{"name": "local", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": self._token}}],
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "admin"}}],
        }
        self.kubeconfig.write_text(json.dumps(kubeconfig))
        wait_for(self._is_ready, "kube-apiserver", 180, pause=0.2)

    def stop(self) -> None:
        for process in reversed(self._processes.values()):
            process.kill()
            process.wait()

    def spawn(self, name: str, *args: str) -> None:
        """Starts a server that lasts as long as the control plane."""
        with (self.folder / f"{name}.log").open("wb") as log:
            self._processes[name] = subprocess.Popen(
                [program(name), *args], cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )

    def run(self, name: str, *args: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [program(name), *args], cwd=self.folder, env=self.environment, capture_output=True, text=True, check=False
        )

    def check_servers(self) -> None:
        """Exits with the end of its log if a server has stopped."""
        for name, process in self._processes.items():
            if process.poll() is not None:
                raise SystemExit(f"error: {name} stopped:\n{(self.folder / f'{name}.log').read_text()[-2000:]}")

    def _is_ready(self) -> bool:
        self.check_servers()
        try:
            return bool(self.api.call("GET", "/api/v1/namespaces/default"))
        except (OSError, ApiError, http.client.HTTPException):
            return False


@contextmanager
def control_plane(api_server_flags: Sequence[str] = ()) -> Iterator[ControlPlane]:
    with tempfile.TemporaryDirectory(dir=MEMORY_FOLDER if MEMORY_FOLDER.is_dir() else None) as folder:
        plane = ControlPlane(Path(folder))
        try:
            plane.start(api_server_flags)
            yield plane
        finally:
            plane.stop()
