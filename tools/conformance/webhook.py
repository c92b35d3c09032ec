"""A mutating admission webhook for pods, on loopback."""

import base64
import http.server
import json
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tools.kube.control_plane import ControlPlane
from tools.kube.objects import Object, make

# For each value of the label `app`, the JSON patch that its pods get.
Mutations = dict[str, list[Object]]


def answer(review: Object, mutations: Mutations) -> Object:
    request = review["request"]
    patch = mutations.get(request["object"]["metadata"].get("labels", {}).get("app"), [])
    encoded = base64.b64encode(json.dumps(patch).encode()).decode()
    response = {"uid": request["uid"], "allowed": True, "patchType": "JSONPatch", "patch": encoded}
    return {"apiVersion": review["apiVersion"], "kind": review["kind"], "response": response}


def configuration(port: int, certificate: bytes) -> Object:
    hook = {
        "name": "hook.example.com",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}],
        "clientConfig": {"url": f"https://127.0.0.1:{port}/", "caBundle": base64.b64encode(certificate).decode()},
    }
    return make("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "hook", webhooks=[hook])


@contextmanager
def webhook(plane: ControlPlane, mutations: Mutations) -> Iterator[None]:
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer(review, mutations)).encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    key, certificate = plane.folder / "hook.key", plane.folder / "hook.crt"
    subject = ["-subj", "/CN=hook", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", str(key), "-out", str(certificate)]
    plane.run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files).check_returncode()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            plane.api.create(configuration(server.server_port, certificate.read_bytes()))
            yield
        finally:
            server.shutdown()
