"""Random steps with observations and masks, from Python on one core, beside other libraries.

    pip install . open_spiel==2.0.2 pgx==2.6.0 envpool==1.2.5
    python benches/peers.py [CASE...]

Each library runs in a process of its own, pinned to one core (on Linux), and is timed by the CPU
time of all its threads after a warm-up. The libraries take turns, and each figure is a median.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

import numpy as np

GAMES = 256

# For each case, what each library calls it.
CASES: dict[str, dict[str, Any]] = {
    "go-9": {
        "parlour": ("go", {"size": 9}),
        "pyspiel": "go(board_size=9)",
        "pgx": "go_9x9",
        "envpool": "Go9x9-v1",
    },
    "go-19": {
        "parlour": ("go", {"size": 19}),
        "pyspiel": "go(board_size=19)",
        "pgx": "go_19x19",
        "envpool": "Go19x19-v1",
    },
    "checkers": {"parlour": ("checkers", {}), "pyspiel": "checkers"},
    "klondike": {"parlour": ("klondike", {"draw": 3}), "pyspiel": "solitaire"},
    "bounce": {"parlour": ("bounce", {})},
    "solitaire-chess": {"parlour": ("solitaire-chess", {})},
}

# A function that makes one step in each of `GAMES` games, and the bytes of one observation.
Stepper = tuple[Callable[[], None], int]


def with_parlour(case: tuple[str, dict[str, Any]]) -> Stepper:
    import parlour

    batch = parlour.Batch(case[0], GAMES, seed=0, **case[1])

    def step() -> None:
        batch.step(batch.random_actions())

    return step, batch.reset().observations[0].nbytes


def with_open_spiel(name: str) -> Stepper:
    """It has no batch. Its observer writes into a NumPy array, which is its quickest way."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, rng = pyspiel.load_game(name), random.Random(0)
    observer, state = make_observation(game), game.new_initial_state()
    has_chance = game.get_type().chance_mode != pyspiel.GameType.ChanceMode.DETERMINISTIC

    def step() -> None:
        nonlocal state
        for _ in range(GAMES):
            while has_chance and state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
            if actions := state.legal_actions():
                observer.set_from(state, state.current_player())
                state.apply_action(rng.choice(actions))
            else:
                state = game.new_initial_state()

    return step, observer.tensor.nbytes


def with_pgx(name: str) -> Stepper:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(name)
    key = jax.random.PRNGKey(0)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, GAMES))

    def advance(state: Any, key: Any) -> tuple[Any, Any]:
        key, choosing, restarting = jax.random.split(key, 3)
        actions = jax.random.categorical(choosing, jax.numpy.log(state.legal_action_mask))
        keys = jax.random.split(restarting, GAMES)
        return jax.vmap(auto_reset(env.step, env.init))(state, actions, keys), key

    compiled = jax.jit(advance)

    def step() -> None:
        nonlocal state, key
        state, key = compiled(state, key)
        state.observation.block_until_ready()

    return step, state.observation[0].nbytes


def with_envpool(name: str) -> Stepper:
    import envpool

    env = envpool.make_gymnasium(name, num_envs=GAMES, num_threads=1, seed=0)
    rng = np.random.default_rng(0)
    observations, info = env.reset()

    def step() -> None:
        nonlocal info
        masks = info["legal_action_mask"]
        info = env.step((rng.random(masks.shape, np.float32) * masks).argmax(axis=1))[-1]

    return step, observations[0].nbytes


LIBRARIES: dict[str, tuple[str, Callable[[Any], Stepper]]] = {
    "parlour": ("parlour", with_parlour),
    "pyspiel": ("open_spiel", with_open_spiel),
    "pgx": ("pgx", with_pgx),
    "envpool": ("envpool", with_envpool),
}


def rate(step: Callable[[], None], seconds: float) -> float:
    started, steps = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        step()
        steps += GAMES
    return steps / spent


def serve(case: str, library: str, seconds: float) -> None:
    """Gives the size of an observation, and then a measurement for each line that it reads."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    step, size = LIBRARIES[library][1](CASES[case][library])
    step()
    rate(step, seconds / 2)
    print(size, flush=True)
    for _ in sys.stdin:
        print(rate(step, seconds), flush=True)


def read(process: "subprocess.Popen[str]", request: str = "") -> float:
    assert process.stdin and process.stdout
    print(request, end="", file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(case: str, seconds: float, turns: int) -> None:
    processes, sizes = {}, {}
    for library in filter(find_spec, CASES[case]):
        command = [sys.executable, __file__, case, f"--seconds={seconds}", f"--serve={library}"]
        pipe = subprocess.PIPE
        processes[library] = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        sizes[library] = read(processes[library])
    taken = [{name: read(it, "\n") for name, it in processes.items()} for _ in range(turns)]
    ours = statistics.median(turn["parlour"] for turn in taken)
    for library, process in processes.items():
        process.communicate()
        package, rates = LIBRARIES[library][0], [turn[library] for turn in taken]
        median = statistics.median(rates)
        print(
            f"{case:16} {package + ' ' + version(package):17} {median:11,.0f} steps a second"
            f" ({min(rates):,.0f} to {max(rates):,.0f}), {sizes[library]:,.0f} bytes each,"
            f" ratio {ours / median:,.0f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seconds", type=float, default=2, help="of CPU, for one measurement")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--serve", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"there is no case {unknown.pop()}")
    for case in args.cases or CASES:
        if args.serve:
            serve(case, args.serve, args.seconds)
        else:
            compare(case, args.seconds, args.turns)


if __name__ == "__main__":
    main()
