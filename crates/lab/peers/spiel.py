"""`spiel.py playouts GAME COUNT`: random games by OpenSpiel's C++ bot, as `lab peers` runs them."""

import sys
import time

import pyspiel


def main() -> None:
    _, name, count = sys.argv[1:]
    size = sys.stdin.read().count("/") + 1
    names = {"go": f"go(board_size={size})", "checkers": "checkers", "klondike": "solitaire"}
    game = pyspiel.load_game(names[name])
    bots = [pyspiel.make_uniform_random_bot(player, 1) for player in range(game.num_players())]
    moves, started = 0, time.perf_counter()
    for seed in range(int(count)):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        moves += state.move_number()
    print(moves, time.perf_counter() - started)


if __name__ == "__main__":
    main()
