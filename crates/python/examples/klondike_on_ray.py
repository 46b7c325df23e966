"""Solves a million Klondike deals on Ray, and counts those that can be won.

    pip install ray==2.61.0
    python klondike_on_ray.py                          # on this machine
    python klondike_on_ray.py --address HOST:6379      # on a cluster that has parlour installed

Ray gives a killed worker's deals to another. Each finished chunk is also kept in a folder, so a
run that was itself stopped goes on from there.
"""

import argparse
import json
import math
import os
import site
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

import parlour

# A limit on nodes, unlike one on time, gives the same answer on every machine.
NODES = 1_000_000_000
IN_FLIGHT_PER_CPU = 4
# The release whose source `seclude` was checked against.
SECLUDED_RAY = "2.61"


def solve_chunk(draw: int, seeds: range) -> dict[str, int]:
    deals = (parlour.Game("klondike", draw=draw, seed=seed) for seed in seeds)
    return dict(Counter(found.result for found in parlour.solve_all(deals, nodes=NODES)))


def seclude() -> None:
    """Keeps a local Ray to this machine. Left alone, it asks cloud metadata servers where it is,
    even with its usage reports off, and listens on the network."""
    if not version("ray").startswith(f"{SECLUDED_RAY}."):
        sys.exit(f"Only Ray {SECLUDED_RAY} is known to stay local. Install it, or give --address.")
    # Ray asks those servers unless the home folder has this file. The folder is never removed: if
    # this program is stopped while Ray starts, Ray's processes outlive it for a moment.
    home = tempfile.mkdtemp(prefix="ray-home-")
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    os.environ.update(
        HOME=home,
        USERPROFILE=home,
        PYTHONUSERBASE=site.getuserbase(),  # The workers still need `pip install --user`.
        RAY_AUTH_MODE="token",  # Other users of this machine cannot send it tasks.
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # On any system: the loopback alone.
        RAY_USAGE_STATS_ENABLED="0",
        RAY_USAGE_STATS_REPORT_URL="",  # Nor can it report that reports are off.
    )


@contextmanager
def cluster(address: str | None, cpus: int | None) -> Iterator[Any]:
    """Joins the cluster at `address`, or starts one that only this program can reach."""
    if address is None:
        seclude()
    import ray  # It reads the environment as it is imported.

    if address is None:
        ray.init(
            "local",
            num_cpus=cpus,
            resources={"TPU": 0},  # It would ask a metadata server about any that it found.
            include_dashboard=False,
            object_store_memory=100 << 20,
        )
    else:
        ray.init(address)
    try:
        yield ray
    finally:
        ray.shutdown()


def solve_chunks(ray: Any, draw: int, chunks: dict[Path, range]) -> None:
    """Solves each chunk, and writes its counts to its file."""
    task = ray.remote(max_retries=10)(solve_chunk)
    waiting, done = iter(chunks), 0
    running: dict[Any, Path] = {}
    while done < len(chunks):
        room = IN_FLIGHT_PER_CPU * int(ray.cluster_resources().get("CPU", 1)) - len(running)
        for path in islice(waiting, max(room, 0)):
            running[task.remote(draw, chunks[path])] = path
        [finished], _ = ray.wait(list(running))
        path = running.pop(finished)
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps(ray.get(finished)))
        draft.replace(path)
        done += 1
        print(f"{done} of {len(chunks)} chunks", file=sys.stderr, flush=True)


def counts_in(path: Path) -> Counter[str]:
    """A chunk's counts, or none if it is still to be solved."""
    try:
        return Counter(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):
        return Counter()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=positive, default=1_000_000, help="the seeds, from 0")
    parser.add_argument("--draw", type=int, choices=[1, 3], default=1)
    parser.add_argument("--chunk", type=positive, default=5000, help="the deals in one task")
    parser.add_argument("--results", type=Path, default=Path("klondike-results"), help="a folder")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--address", help="a cluster to join")
    where.add_argument("--cpus", type=positive, help="the cores to use here (default: all)")
    args = parser.parse_args()

    args.results.mkdir(parents=True, exist_ok=True)
    chunks = {}
    for first in range(0, args.deals, args.chunk):
        seeds = range(first, min(first + args.chunk, args.deals))
        chunks[args.results / f"draw-{args.draw}-seeds-{first}-{seeds.stop}.json"] = seeds
    left = {path: seeds for path, seeds in chunks.items() if counts_in(path).total() != len(seeds)}
    print(f"{len(chunks) - len(left)} of {len(chunks)} chunks were solved before", file=sys.stderr)
    if left:
        with cluster(args.address, args.cpus) as ray:
            solve_chunks(ray, args.draw, left)

    counts = sum(map(counts_in, chunks), Counter[str]())
    share = counts["win"] / args.deals
    margin = 1.96 * math.sqrt(share * (1 - share) / args.deals)
    print(f"{counts['win']} won, {counts['loss']} lost, {counts['unknown']} unknown")
    print(f"Proved winnable at draw {args.draw}: {share:.3%} ± {margin:.3%} (95%)")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the chunks that are finished.")
