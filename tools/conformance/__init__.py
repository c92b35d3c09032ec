"""Records the answers in testdata/conformance from a real control plane."""
