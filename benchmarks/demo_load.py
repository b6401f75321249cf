"""Many clients at once against `geotrace demo`: each must get its own reply or a clear error."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError

import geotrace

PICTURE = geotrace.example("tangent").image
BAD_EVERY = 10


def is_answered_rightly(client: Client, number: int, damaged: Path) -> bool:
    """Each request has its own answer, so that a reply which went to another would show."""
    facts = f"OA = {3 * number}\nAP = {4 * number}"
    bad = number % BAD_EVERY == 0
    try:
        picture = handle_file(damaged if bad else PICTURE)
        reply = client.predict(picture, "Find OP.", facts, api_name="/solve")
    except AppError as error:
        return bad and str(error) == "The image is truncated or damaged."
    return not bad and abs((reply["answer"] or 0) - 5 * number) < 1e-6


def load(url: str, server: psutil.Process, clients: int, requests: int, damaged: Path) -> bool:
    seconds, megabytes = [], []

    def visit(first: int) -> int:
        client, right = Client(url, verbose=False, analytics_enabled=False), 0
        for number in range(first, requests + 1, clients):
            start = time.perf_counter()
            right += is_answered_rightly(client, number, damaged)
            seconds.append(time.perf_counter() - start)
            megabytes.append(server.memory_info().rss / 1e6)
        client.close()
        return right

    with ThreadPoolExecutor(clients) as pool:
        right = sum(pool.map(visit, range(1, clients + 1)))
    print(f"{right} of {requests} replies right; median wait {statistics.median(seconds):.2f} s")
    quarters = (megabytes[len(megabytes) * quarter // 4 - 1] for quarter in range(1, 5))
    print("memory after each quarter:", ", ".join(f"{size:.0f} MB" for size in quarters))
    return right == requests


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--requests", type=int, default=200)
    arguments = parser.parse_args()
    command = [sys.executable, "-m", "geotrace", "demo"]
    with (
        tempfile.TemporaryDirectory() as folder,
        psutil.Popen(command, stdout=subprocess.PIPE, text=True) as demo,
    ):
        try:
            cut = Path(folder, "cut.png")
            cut.write_bytes(Path(PICTURE).read_bytes()[:900])
            address = demo.stdout.readline().split()[1]
            sys.exit(not load(address, demo, arguments.clients, arguments.requests, cut))
        finally:
            demo.terminate()
