"""A small network learns 4×4 Bounce by self-play, and the exact solver marks its moves.

    python bounce_self_play.py [--rounds 150] [--seed 0]

This is AlphaZero in miniature, on NumPy alone: a search guided by the network plays both sides,
and the network learns the search's visits and the games' results. The solver teaches it nothing.
"""

import argparse
import time
from collections import deque
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import parlour

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

START = parlour.Game("bounce", size=4)
SYMMETRIES = START.symmetries()
HIDDEN = 128
GAMES = 128
SIMULATIONS = 48
NOISE = 0.25
ROUNDS_REMEMBERED = 20
UPDATES = 60
MINIBATCH = 256
RATE = 2e-3


class Samples(NamedTuple):
    cells: Floats
    masks: Flags
    policies: Floats
    results: Floats


class Network:
    """Two hidden layers, and then a logit for each action and a value. Adam trains it."""

    def __init__(self, rng: np.random.Generator) -> None:
        widths = [START.observation().size, HIDDEN, HIDDEN, START.action_count + 1]
        self.weights = [
            rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(widths)
        ]
        self.biases = [np.zeros(width, np.float32) for width in widths[1:]]
        self.moments = [np.zeros((2, *it.shape), np.float32) for it in self.weights + self.biases]
        self.updates = 0

    def forward(self, cells: Floats, masks: Flags) -> tuple[Floats, Floats, list[Floats]]:
        """The policies, the values, and the input of each layer."""
        inputs = [cells.reshape(len(cells), -1)]
        for weight, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            inputs.append(np.maximum(inputs[-1] @ weight + bias, 0))
        out = inputs[-1] @ self.weights[-1] + self.biases[-1]
        logits = np.where(masks, out[:, :-1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), np.tanh(out[:, -1]), inputs

    def learn(self, samples: Samples) -> None:
        """One step down the policy's cross-entropy plus the value's squared error."""
        policies, values, inputs = self.forward(samples.cells, samples.masks)
        value_error = 2 * (values - samples.results) * (1 - values**2)
        errors = [policies - samples.policies, value_error]
        error = (np.column_stack(errors) / len(values)).astype(np.float32)
        of_weights: list[Floats] = []
        of_biases: list[Floats] = []
        for weight, below in zip(reversed(self.weights), reversed(inputs), strict=True):
            of_weights.insert(0, below.T @ error)
            of_biases.insert(0, error.sum(axis=0))
            error = (error @ weight.T) * (below > 0)
        self.updates += 1
        rate = RATE * (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for parameter, gradient, (mean, square) in zip(
            self.weights + self.biases, of_weights + of_biases, self.moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)


def random_opening(plies: int, rng: np.random.Generator) -> parlour.Game:
    """An unfinished game after up to so many random moves."""
    game = START.copy()
    for _ in range(rng.integers(plies + 1)):
        game.play(rng.choice(np.flatnonzero(game.mask())))
        if game.is_over:
            game.undo()
    return game


def self_play(network: Network, rng: np.random.Generator) -> Samples:
    def guide(leaves: parlour.Leaves) -> tuple[Floats, Floats]:
        priors, values, _ = network.forward(leaves.observations, leaves.masks)
        if leaves.are_roots:
            noise = rng.gamma(0.5, size=priors.shape) * leaves.masks
            priors += NOISE * (noise / noise.sum(axis=1, keepdims=True) - priors)
        return priors, values

    games = [random_opening(8, rng) for _ in range(GAMES)]
    turns = []
    while playing := [game for game in games if not game.is_over]:
        visits = parlour.guided_search(playing, guide, SIMULATIONS, batch=1).counts
        for game, policy in zip(playing, visits / SIMULATIONS, strict=True):
            turns.append((game, game.to_move, game.observation().ravel(), game.mask(), policy))
            game.play(rng.choice(len(policy), p=policy))
    rows = [(*rest, 1 if game.winner == mover else -1) for game, mover, *rest in turns]
    cells, masks, policies, results = map(np.array, zip(*rows, strict=True))
    return Samples(cells, masks, policies.astype(np.float32), results.astype(np.float32))


def train(network: Network, memory: deque[Samples], rng: np.random.Generator) -> None:
    samples = Samples(*map(np.concatenate, zip(*memory, strict=True)))
    for _ in range(UPDATES):
        rows = rng.integers(len(samples.results), size=MINIBATCH)
        cells, actions = SYMMETRIES[rng.integers(len(SYMMETRIES))]
        turned = Samples(
            samples.cells[rows][:, cells],
            samples.masks[rows][:, actions],
            samples.policies[rows][:, actions],
            samples.results[rows],
        )
        network.learn(turned)


def winning_actions(game: parlour.Game) -> Flags:
    actions = np.flatnonzero(game.mask())
    children = [game.copy() for _ in actions]
    for child, action in zip(children, actions, strict=True):
        child.play(action)
    wins = np.zeros(game.action_count, np.bool_)
    wins[actions] = [found.result == "loss" for found in parlour.solve_all(children, memory=16)]
    return wins


def set_exam(count: int, rng: np.random.Generator) -> tuple[Floats, Flags, Flags]:
    """Different positions where some moves win and others lose, with the solver's answers."""
    questions: dict[str, tuple[Floats, Flags, Flags]] = {}
    while len(questions) < count:
        game = random_opening(12, rng)
        if game.position not in questions:
            wins = winning_actions(game)
            if 0 < wins.sum() < game.mask().sum():
                questions[game.position] = (game.observation(), game.mask(), wins)
    cells, masks, wins = map(np.array, zip(*questions.values(), strict=True))
    return cells, masks, wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=150, help=f"each of {GAMES} games")
    parser.add_argument("--questions", type=int, default=1000, help="the positions to mark")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if min(args.rounds, args.questions) < 1 or args.questions > 10_000 or args.seed < 0:
        parser.error("give a round or more, 1 to 10,000 questions, and a seed of 0 or more")

    exam_rng, rng = np.random.default_rng(args.seed).spawn(2)
    cells, masks, wins = set_exam(args.questions, exam_rng)
    print(f"A random move keeps the win in {np.mean(wins.sum(1) / masks.sum(1)):.1%} of positions")
    network, memory = Network(rng), deque[Samples](maxlen=ROUNDS_REMEMBERED)
    for done in range(1, args.rounds + 1):
        memory.append(self_play(network, rng))
        train(network, memory, rng)
        if done % 10 == 0 or done == args.rounds:
            chosen = network.forward(cells, masks)[0].argmax(axis=1)
            score = wins[np.arange(len(wins)), chosen].mean()
            spent = f"{done * GAMES} games, {time.process_time():.0f} s of CPU"
            print(f"{spent}: the network alone keeps the win in {score:.1%}", flush=True)


if __name__ == "__main__":
    main()
