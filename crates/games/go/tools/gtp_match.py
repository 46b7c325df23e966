#!/usr/bin/env python3
"""Plays a series between two GTP engines, with colours alternating. The second one counts.

In a command, {seed} stands for the number of the game.
"""
import argparse
import shlex
import subprocess


class Engine:
    def __init__(self, command: str, seed: int) -> None:
        words = shlex.split(command.replace("{seed}", str(seed)))
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = ""
        while (line := self.process.stdout.readline()).strip():
            reply += line
        if not reply.startswith("="):
            raise RuntimeError(f"{self.process.args!r} answered {command!r} with {reply!r}")
        return reply[1:].strip()

    def close(self) -> None:
        self.ask("quit")
        self.process.wait()


def play(players: dict[str, Engine], judge: Engine, size: int) -> tuple[str, list[str]]:
    """The result, such as B+3.5 or W+R, and the moves."""
    moves: list[str] = []
    while moves[-2:] != ["PASS", "PASS"] and len(moves) < 3 * size * size:
        mover, other = ("B", "W") if len(moves) % 2 == 0 else ("W", "B")
        move = players[mover].ask(f"genmove {mover}").upper()
        if move == "RESIGN":
            return f"{other}+R", moves
        players[other].ask(f"play {mover} {move}")
        moves.append(move)
    return judge.ask("final_score"), moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1, help="the number of the first game")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--komi", type=float, default=6.5)
    args = parser.parse_args()

    wins = 0
    for played, seed in enumerate(range(args.seed, args.seed + args.games), 1):
        first, second = Engine(args.first, seed), Engine(args.second, seed)
        for engine in (first, second):
            for command in (f"boardsize {args.size}", "clear_board", f"komi {args.komi}"):
                engine.ask(command)
        own, rival = ("B", "W") if seed % 2 else ("W", "B")
        result, moves = play({own: first, rival: second}, second, args.size)
        own_count = "" if result.endswith("R") else f" (by its own count {first.ask('final_score')})"
        first.close()
        second.close()
        wins += result.startswith(own)
        print(f"{wins}/{played} as {own}: {result}{own_count}\t{' '.join(moves)}", flush=True)


if __name__ == "__main__":
    main()
