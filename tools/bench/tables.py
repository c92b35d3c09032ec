"""Figures as Markdown."""

from collections.abc import Sequence


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def size(count: int) -> str:
    return f"{count / 2**20:,.0f} MiB" if count >= 2**20 else f"{count / 2**10:,.0f} KiB"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A table without rows is left out."""
    if rows:
        titles, *lines = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
        print("", titles, "|---" * len(header) + "|", *lines, sep="\n", flush=True)
