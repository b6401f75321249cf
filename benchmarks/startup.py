"""How long `geotrace --help` takes, in a new process each time."""

import resource
import statistics
import subprocess
import sys
import time

RUNS = 11

if __name__ == "__main__":
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "geotrace", "--help"], capture_output=True, check=True
        )
        seconds.append(time.perf_counter() - start)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = (used.ru_utime + used.ru_stime) / RUNS
    print(f"geotrace --help: median {statistics.median(seconds):.3f} s, CPU {cpu:.3f} s")
