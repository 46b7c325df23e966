#!/usr/bin/env python3
"""Compares two GTP engines' dead stones and results, over games that the second plays with itself.

In a command, {seed} stands for the number of the game. The games and the second engine's verdicts
are kept in a file, so a later run asks only the first.
"""
import argparse
import json
import random
from collections import Counter
from pathlib import Path
from typing import TypedDict

from gtp_match import Engine

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


class Verdict(TypedDict):
    dead: list[str]
    result: str


class Game(TypedDict):
    seed: int
    size: int
    moves: list[str]
    verdict: Verdict


def start(engine: Engine, size: int, moves: list[str]) -> None:
    for command in (f"boardsize {size}", "clear_board", "komi 6.5"):
        engine.ask(command)
    for ply, move in enumerate(moves):
        engine.ask(f"play {'BW'[ply % 2]} {move}")


def verdict(engine: Engine) -> Verdict:
    return {"dead": sorted(engine.ask("final_status_list dead").upper().split()), "result": engine.ask("final_score")}


def play(command: str, seed: int, size: int, level: int) -> Game:
    """A game from four random stones, played at a low level and judged at the highest."""
    inland = [f"{column}{row}" for column in COLUMNS[1 : size - 1] for row in range(2, size)]
    moves = random.Random(seed).sample(inland, 4)
    engine = Engine(command, seed)
    start(engine, size, moves)
    engine.ask(f"level {level}")
    while moves[-2:] != ["PASS", "PASS"] and len(moves) < 3 * size * size:
        moves.append(engine.ask(f"genmove {'BW'[len(moves) % 2]}").upper())
    engine.ask("level 10")
    game: Game = {"seed": seed, "size": size, "moves": moves, "verdict": verdict(engine)}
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
    kept: dict[tuple[int, int], Game] = {(game["size"], game["seed"]): game for game in map(json.loads, lines)}
    agreed = Counter[str]()
    for seed in range(args.seed, args.seed + args.games):
        if not (game := kept.get((args.size, seed))):
            game = play(args.second, seed, args.size, args.level)
            with args.file.open("a") as file:
                print(json.dumps(game), file=file)
        engine = Engine(args.first, seed)
        start(engine, args.size, game["moves"])
        ours, theirs = verdict(engine), game["verdict"]
        same = {
            "dead stones": ours["dead"] == theirs["dead"],
            "winner": ours["result"][0] == theirs["result"][0],
            "margin": ours["result"] == theirs["result"],
        }
        agreed.update(name for name, is_same in same.items() if is_same)
        if not all(same.values()):
            print(f"game {seed}: {ours} against {theirs}\n{engine.ask('showboard')}", flush=True)
        engine.close()
    print(f"of {args.games} games, agreed on:", ", ".join(f"{name} {count}" for name, count in agreed.items()))


if __name__ == "__main__":
    main()
