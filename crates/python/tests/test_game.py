import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import parlour
from parlour import Game

NAMES = list(parlour.games())


def played(name, plies=6):
    game, rng = Game(name, seed=3), random.Random(0)
    while game.plies < plies and not game.is_over:
        game.play(rng.choice(game.moves()))
    return game


def test_the_catalogue_describes_five_games():
    assert sorted(NAMES) == ["bounce", "checkers", "go", "klondike", "solitaire-chess"]
    go = parlour.games()["go"]
    assert go.sides == ("black", "white")
    assert "best" in go.players
    [ko] = (option for option in go.options if option.name == "ko")
    assert (ko.scope, ko.default) == ("rule", "simple")


@pytest.mark.parametrize("name", NAMES)
def test_undo_and_redo_retrace_a_game(name):
    game = played(name)
    last, history = game.position, game.history
    while game.undo():
        pass
    assert game.position == Game(name, seed=3).position
    while game.redo():
        pass
    assert (game.position, game.history) == (last, history)
    game.go_to(1)
    assert game.history == history[:1]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_clone_is_the_same_and_goes_its_own_way(name, clone):
    game = played(name)
    twin, before = clone(game), game.position
    assert (twin.position, twin.history, twin.seed) == (before, game.history, game.seed)
    assert np.array_equal(twin.observation(), game.observation())
    assert twin.undo()
    assert game.position == before != twin.position


@pytest.mark.parametrize("name", NAMES)
def test_actions_are_the_moves(name):
    game = Game(name, seed=3)
    actions = np.flatnonzero(game.mask())
    assert sorted(map(game.move_of, actions)) == sorted(game.moves())
    assert [game.action_of(game.move_of(action)) for action in actions] == list(actions)
    assert game.observation().shape == game.observation_shape
    assert list(game.symmetries()[0].actions) == list(range(game.action_count))


@pytest.mark.parametrize("name", NAMES)
def test_a_game_draws_itself(name):
    game = played(name)
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert str(game).startswith(game.text())
    assert name in repr(game)


def test_pictures_hide_cards_unless_opened():
    game = Game("klondike", seed=1)
    assert game.svg() != game.svg(open=True)
    assert game.text() != game.text(open=True)


def test_a_symmetry_gives_the_mirrored_game():
    game, mirror = Game("go", size=5), Game("go", size=5)
    game.play("A2", "B4")
    mirror.play("E2", "D4")
    cells, actions = game.symmetries()[1]
    assert np.array_equal(game.observation().ravel()[cells], mirror.observation().ravel())
    assert np.array_equal(game.mask()[actions], mirror.mask())


@pytest.mark.parametrize("bad", ["E5", "Z99", "", 40, -1, 82, 2**70])
def test_one_illegal_move_undoes_those_given_with_it(bad):
    game = Game("go", size=9)
    with pytest.raises(parlour.IllegalMove, match="move 2"):
        game.play("E5", bad)
    assert game.history == []


def test_a_resigned_game_offers_nothing():
    game = Game("checkers")
    game.resign()
    assert (game.winner, game.rewards, game.to_move) == ("white", (-1, 1), None)
    assert (game.moves(), game.mask().any()) == ([], False)
    with pytest.raises(parlour.IllegalMove):
        game.play(0)
    assert pickle.loads(pickle.dumps(game)).winner == "white"


def test_settling_takes_dead_stones_off():
    game = Game("go", ".X.../.X.../.X.O./.X.../.X... b", komi=6.5)
    game.play("pass", "pass")
    assert game.winner == "white"
    game.settle(["D3"])
    assert game.winner == "black"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Game("chess"), "no game 'chess'; choose from"),
        (lambda: Game("go", szie=9), "option szie: go has no such option"),
        (lambda: Game("go", size=99), "size"),
        (lambda: Game("go", seed=-1), "seed must be from 0"),
        (lambda: Game("checkers", "B:W99:B1"), "99"),
        (lambda: Game("checkers", "B:W30:B1", seed=1), "no effect"),
        (lambda: Game("solitaire-chess", "4/4/P3/RP2", card=3), "no effect"),
        (lambda: Game("go").go_to(3), "3"),
    ],
)
def test_bad_input_raises_with_its_cause(make, words):
    with pytest.raises(parlour.Error, match=words) as caught:
        make()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
