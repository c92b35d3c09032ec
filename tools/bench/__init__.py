"""Times the binary on generated clusters."""
