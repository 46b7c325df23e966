#!/usr/bin/env python3
"""Compares two GTP engines' dead stones and results, over games that the second plays with itself.

In a command, {seed} stands for the number of the game. The games and the second engine's verdicts
are kept as SGF, a game to a line, so a later run asks only the first.
"""

import argparse
import random
import re
import shlex
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
LETTERS = "abcdefghijklmnopqrstuvwxy"
KOMI = 6.5


@dataclass
class Verdict:
    dead: list[str]
    result: str


@dataclass
class Game:
    seed: int
    size: int
    moves: list[str]
    verdict: Verdict

    def to_sgf(self) -> str:
        def letters(move: str) -> str:
            return "" if move == "PASS" else LETTERS[COLUMNS.index(move[0])] + LETTERS[self.size - int(move[1:])]

        nodes = "".join(f";{'BW'[ply % 2]}[{letters(move)}]" for ply, move in enumerate(self.moves))
        dead = " ".join(self.verdict.dead)
        return f"(;SZ[{self.size}]KM[{KOMI}]GN[{self.seed}]RE[{self.verdict.result}]GC[{dead}]{nodes})"

    @staticmethod
    def from_sgf(line: str) -> "Game":
        root = dict(re.findall(r"([A-Z]{2})\[(.*?)]", line))
        size = int(root["SZ"])
        moves = [
            f"{COLUMNS[LETTERS.index(at[0])]}{size - LETTERS.index(at[1])}" if at else "PASS"
            for at in re.findall(r";[BW]\[(.*?)]", line)
        ]
        return Game(int(root["GN"]), size, moves, Verdict(root["GC"].split(), root["RE"]))


class Engine:
    def __init__(self, command: str, seed: int, size: int, moves: list[str]) -> None:
        words = shlex.split(command.replace("{seed}", str(seed)))
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for line in (f"boardsize {size}", "clear_board", f"komi {KOMI}"):
            self.ask(line)
        for ply, move in enumerate(moves):
            self.ask(f"play {'BW'[ply % 2]} {move}")

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = ""
        while (line := self.process.stdout.readline()).strip():
            reply += line
        if not reply.startswith("="):
            raise RuntimeError(f"{self.process.args!r} answered {command!r} with {reply!r}")
        return reply[1:].strip()

    def verdict(self) -> Verdict:
        return Verdict(sorted(self.ask("final_status_list dead").upper().split()), self.ask("final_score"))

    def close(self) -> None:
        self.ask("quit")
        self.process.wait()


def play(command: str, seed: int, size: int, level: int) -> Game:
    """A game from four random stones, played at a low level and judged at the highest."""
    inland = [f"{column}{row}" for column in COLUMNS[1 : size - 1] for row in range(2, size)]
    moves = random.Random(seed).sample(inland, 4)
    engine = Engine(command, seed, size, moves)
    engine.ask(f"level {level}")
    while moves[-2:] != ["PASS", "PASS"] and len(moves) < 3 * size * size:
        moves.append(engine.ask(f"genmove {'BW'[len(moves) % 2]}").upper())
    engine.ask("level 10")
    game = Game(seed, size, moves, engine.verdict())
    engine.close()
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("file", type=Path, help="where the games are kept")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="the number of the first game")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--level", type=int, default=0)
    args = parser.parse_args()

    lines = args.file.read_text().splitlines() if args.file.exists() else []
    kept = {(game.size, game.seed): game for game in map(Game.from_sgf, lines)}
    agreed = Counter[str]()
    for seed in range(args.seed, args.seed + args.games):
        if not (game := kept.get((args.size, seed))):
            game = play(args.second, seed, args.size, args.level)
            with args.file.open("a") as file:
                print(game.to_sgf(), file=file)
        engine = Engine(args.first, seed, args.size, game.moves)
        ours, theirs = engine.verdict(), game.verdict
        same = {
            "dead stones": ours.dead == theirs.dead,
            "winner": ours.result[0] == theirs.result[0],
            "margin": ours.result == theirs.result,
        }
        agreed.update(name for name, is_same in same.items() if is_same)
        if not all(same.values()):
            print(f"game {seed}: {ours} against {theirs}\n{engine.ask('showboard')}", flush=True)
        engine.close()
    print(f"of {args.games} games, agreed on:", ", ".join(f"{name} {count}" for name, count in agreed.items()))


if __name__ == "__main__":
    main()
