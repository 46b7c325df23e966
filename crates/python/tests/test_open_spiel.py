"""Random games beside OpenSpiel, compared at every position.

It stops games that Parlour plays on: Go at a repeated board or after two moves a point, and
checkers after 40 plies with no capture.
"""

import random

import numpy as np
import pyspiel
import pytest

import parlour


@pytest.mark.parametrize(("size", "games"), [(5, 1000), (9, 1000), (19, 30)])
def test_go_has_the_same_moves_and_winners(size, games):
    rules, rng, scored = pyspiel.load_game(f"go(board_size={size},komi=7.5)"), random.Random(0), 0
    for _ in range(games):
        theirs = rules.new_initial_state()
        ours = parlour.Game("go", size=size, komi=7.5, scoring="area")
        while legal := theirs.legal_actions():
            assert np.flatnonzero(ours.mask()).tolist() == legal, ours.history
            action = rng.choice(legal)
            theirs.apply_action(action)
            ours.play(action)
        if theirs.history()[-2:] == [size * size] * 2:
            assert list(ours.rewards) == theirs.returns(), ours.history
            scored += 1
    assert scored > games / 10


def number(square):
    return str(4 * int(square[1]) - "abcdefgh".index(square[0]) // 2)


def whole_moves(state, path=()):
    """Each move in Parlour's notation, with the state after it. There, each hop is an action."""
    for action in state.legal_actions():
        hop, after = state.action_to_string(action), state.child(action)
        longer = (*(path or [number(hop[:2])]), number(hop[2:]))
        if after.current_player() == state.current_player():
            yield from whole_moves(after, longer)
        else:
            yield ("x" if abs(int(hop[1]) - int(hop[3])) == 2 else "-").join(longer), after


def test_checkers_has_the_same_moves_and_winners():
    rules, rng, won = pyspiel.load_game("checkers"), random.Random(0), 0
    for _ in range(2000):
        theirs, ours = rules.new_initial_state(), parlour.Game("checkers", draw_rules=False)
        while legal := dict(whole_moves(theirs)):
            assert sorted(ours.moves()) == sorted(legal), ours.history
            move = rng.choice(list(legal))
            theirs = legal[move]
            ours.play(ours.action_of(move))
        if any(theirs.returns()):
            assert list(ours.rewards) == theirs.returns(), ours.history
            won += 1
    assert won > 1000
