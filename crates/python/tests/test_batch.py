import pickle

import numpy as np
import pytest

import parlour
from parlour import Batch, Game

CASES = [
    ("go", {"size": 3, "ko": "positional"}),
    ("checkers", {}),
    ("bounce", {"size": 4}),
    ("klondike", {"draw": 3}),
    ("solitaire-chess", {}),
]


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


@pytest.mark.parametrize(("name", "options"), CASES)
def test_a_batch_plays_as_single_games_do(name, options):
    batch, endings = Batch(name, 3, seed=0, ply_limit=90, **options), 0
    batch.reset()
    games = list(batch)
    for _ in range(100):
        actions = batch.random_actions()
        step, finished = batch.step(actions), batch.finished()
        for index, game in enumerate(games):
            game.play(actions[index])
            assert tuple(step.rewards[index]) == game.rewards
            assert step.terminated[index] == game.is_over
            assert step.truncated[index] == (game.plies == 90 and not game.is_over)
            if step.terminated[index] or step.truncated[index]:
                assert finished.pop(index).history == game.history
                games[index] = game = batch[index]
                endings += 1
            assert np.array_equal(step.observations[index], game.observation())
            assert np.array_equal(step.masks[index], game.mask())
            assert batch.sides[step.sides[index]] == game.to_move
        assert not finished
    assert endings >= 3


@pytest.mark.parametrize(("name", "options"), CASES)
def test_a_pickled_game_of_a_batch_keeps_what_the_rules_remember(name, options):
    batch = Batch(name, 8, seed=0, **options)
    for _ in range(7):
        for _ in range(9):
            step = batch.step(batch.random_actions())
        games = pickle.loads(pickle.dumps(list(batch)))
        assert same(step.masks, [game.mask() for game in games])
        assert same(step.observations, [game.observation() for game in games])


def test_the_seed_decides_everything_on_any_threads():
    def last_step(seed, threads):
        batch = Batch("klondike", 9, seed=seed, threads=threads, ply_limit=7)
        return [batch.step(batch.random_actions()) for _ in range(20)][-1]

    assert same(last_step(1, 1), last_step(1, 3))
    assert not same(last_step(1, 1), last_step(2, 1))


def test_games_begin_at_the_starts_given_with_their_moves():
    starts = [Game("checkers"), Game("checkers")]
    starts[0].play("11-15", "24-20", "9-13")
    starts[1].play("9-13", "24-20", "11-15")
    batch = Batch("checkers", 20, seed=0, starts=starts)
    assert {game.history[0] for game in batch} == {"11-15", "9-13"}
    with pytest.raises(parlour.Error, match="checkers"):
        Batch("go", 2, starts=starts)


def test_arrays_are_new_unless_the_caller_gives_them():
    batch = Batch("go", 2, size=9)
    first = batch.reset()
    second = batch.step([0, 1])
    assert not first.observations[:, :2].any()
    assert batch.step([2, 3], out=second) is second
    assert second.observations[:, :2].sum() == 4
    assert not batch.reset(out=second).observations[:, :2].any()
    assert batch[-1].history == []


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([5, 1], parlour.IllegalMove, "action 1 is not legal in game 1"),
        ([5, -1], parlour.IllegalMove, "action -1 is not legal in game 1"),
        ([82, 5], parlour.IllegalMove, "action 82 is not legal in game 0"),
        ([5], parlour.Error, "shape"),
        ([[5], [5]], parlour.Error, "shape"),
        ([5.0, 5.0], TypeError, "integers"),
        ([True, False], TypeError, "integers"),
    ],
)
def test_bad_actions_change_nothing(actions, error, words):
    batch = Batch("go", 2, size=9)
    out = batch.step([0, 1])
    before = [array.copy() for array in out]
    with pytest.raises(error, match=words):
        batch.step(actions, out=out)
    assert same(out, before)
    batch.step(np.array([5, 0, 5], np.uint8)[::2])
    assert [game.history for game in batch] == [["A1", "F1"], ["B1", "F1"]]


def test_bad_arrays_change_nothing():
    batch = Batch("go", 2, size=9)
    out = batch.reset()
    for bad in [
        out._replace(observations=out.observations.astype(np.float64)),
        out._replace(masks=np.asfortranarray(out.masks)),
        out._replace(sides=np.zeros(3, np.uint8)),
        out._replace(truncated=out.terminated),
        out._replace(truncated=out.masks[0, :2]),
    ]:
        with pytest.raises(parlour.Error, match="out"):
            batch.step([0, 0], out=bad)
    assert batch[0].history == []


@pytest.mark.parametrize("count", [0, -1, 2**60])
def test_an_impossible_count_is_refused(count):
    with pytest.raises(parlour.Error, match=str(count)):
        Batch("go", count)
