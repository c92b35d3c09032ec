"""Maintainer tools. Run them as modules from the root of the repository."""
