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
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

import numpy as np

GAMES = 256

# For each case, what each package calls it.
CASES: dict[str, dict[str, Any]] = {
    "go-9": {
        "parlour": ("go", {"size": 9}),
        "open_spiel": "go(board_size=9)",
        "pgx": "go_9x9",
        "envpool": "Go9x9-v1",
    },
    "go-19": {
        "parlour": ("go", {"size": 19}),
        "open_spiel": "go(board_size=19)",
        "pgx": "go_19x19",
        "envpool": "Go19x19-v1",
    },
    "checkers": {"parlour": ("checkers", {}), "open_spiel": "checkers"},
    "klondike": {"parlour": ("klondike", {"draw": 3}), "open_spiel": "solitaire"},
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


def with_open_spiel(name: str, in_place: bool) -> Stepper:
    """It has no batch. A state gives its observation as a list, as `rl_environment` takes it, or
    an observer writes it in place into a NumPy array, which is quicker."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, rng = pyspiel.load_game(name), random.Random(0)
    observer, state = make_observation(game), game.new_initial_state()
    has_chance = game.get_type().chance_mode != pyspiel.GameType.ChanceMode.DETERMINISTIC

    def step() -> None:
        nonlocal state
        for _ in range(GAMES):
            while has_chance and state.is_chance_node() and not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))
            if actions := state.legal_actions():
                if in_place:
                    observer.set_from(state, state.current_player())
                else:
                    state.observation_tensor()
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


# Each way to step games, with its package.
WAYS: dict[str, tuple[str, Callable[[Any], Stepper]]] = {
    "Batch": ("parlour", with_parlour),
    "observation_tensor": ("open_spiel", partial(with_open_spiel, in_place=False)),
    "make_observation": ("open_spiel", partial(with_open_spiel, in_place=True)),
    "jit and vmap": ("pgx", with_pgx),
    "make_gymnasium": ("envpool", with_envpool),
}


def rate(step: Callable[[], None], seconds: float) -> float:
    started, steps = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        step()
        steps += GAMES
    return steps / spent


def serve(case: str, way: str, seconds: float) -> None:
    """Gives the size of an observation, and then a measurement for each line that it reads."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    package, prepare = WAYS[way]
    step, size = prepare(CASES[case][package])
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
    for way, (package, _) in WAYS.items():
        if package in CASES[case] and find_spec(package):
            command = [sys.executable, __file__, case, f"--seconds={seconds}", f"--serve={way}"]
            pipe = subprocess.PIPE
            processes[way] = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
            sizes[way] = read(processes[way])
    taken = [{way: read(it, "\n") for way, it in processes.items()} for _ in range(turns)]
    ours = statistics.median(turn["Batch"] for turn in taken)
    for way, process in processes.items():
        process.communicate()
        package, rates = WAYS[way][0], [turn[way] for turn in taken]
        name, median = f"{package} {version(package)}, {way}", statistics.median(rates)
        print(
            f"{case:16} {name:37} {median:11,.0f} steps a second"
            f" ({min(rates):,.0f} to {max(rates):,.0f}), {sizes[way]:,.0f} bytes each,"
            f" ratio {ours / median:,.1f}",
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
