"""Usage: stopwatch.py OUTPUT PROGRAM [ARG]...  Prints the exit status, the seconds and the peak resident bytes.

Linux counts a parent's memory into its child's peak, so this runs as a small process of its own.
"""

import os
import sys
import time

if __name__ == "__main__":
    output, *command = sys.argv[1:]
    to_output = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=[to_output]), 0)
    seconds = time.perf_counter() - start
    print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
