"""A real Kubernetes control plane on loopback, for the recorder and the benchmark."""
