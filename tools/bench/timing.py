"""Measures whole runs of a command."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path

STOPWATCH = Path(__file__).with_name("stopwatch.py")


@dataclass(frozen=True)
class Timing:
    median_seconds: float
    peak_bytes: int
    output: str


def measure(command: Sequence[str], runs: int, statuses: Container[int] = (0,)) -> Timing:
    """Exits if a run ends with a status that is not among `statuses`."""
    print(f"timing {' '.join(command)}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "output"
        seconds, peaks = zip(*(run_once(command, output, statuses) for _ in range(runs)), strict=True)
        return Timing(statistics.median(seconds), max(peaks), output.read_text())


def run_once(command: Sequence[str], output: Path, statuses: Container[int]) -> tuple[float, int]:
    with subprocess.Popen(
        [sys.executable, "-I", "-S", STOPWATCH, output, *command],
        env=os.environ | {"KUBECONFIG": os.devnull},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as stopwatch:
        try:
            figures, errors = stopwatch.communicate()
        except KeyboardInterrupt:
            os.killpg(stopwatch.pid, signal.SIGKILL)
            raise
    if stopwatch.returncode:
        raise SystemExit(f"error: cannot run {command[0]}:\n{errors}")
    status, seconds, peak = figures.split()
    if int(status) not in statuses:
        raise SystemExit(f"error: status {status} from {' '.join(command)}:\n{errors}")
    return float(seconds), int(peak)
