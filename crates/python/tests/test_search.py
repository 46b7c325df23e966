import _thread
import csv
import signal
import threading

import numpy as np
import pytest

import parlour
from parlour import Game


def rows(path, count):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))[:count]


def test_solving_many_gives_the_known_results_in_order(fixtures):
    known = rows(fixtures / "bounce" / "solved.tsv", 20)
    games = [Game("bounce", row["position"]) for row in known]
    games.insert(5, Game("solitaire-chess", "4/4/3R/B3"))
    found = [it.result for it in parlour.solve_all(games, threads=2, memory=16)]
    assert found.pop(5) == "loss"
    assert found == [row["result"] for row in known]
    assert parlour.solve_all([]) == []


def test_solutions_are_counted(fixtures):
    for row in rows(fixtures / "solitaire-chess" / "solutions.tsv", 30):
        found = parlour.solve(Game("solitaire-chess", row["position"]), count=True, memory=1)
        assert found.solutions == int(row["solutions"])


def test_a_solvers_line_wins_klondike():
    game = Game("klondike", seed=1)
    game.play(*parlour.solve(game).line)
    assert game.rewards == (1,)


def test_a_loaded_problem_keeps_its_question(fixtures):
    problem = parlour.load(fixtures / "go" / "club.sgf", 2)
    found = parlour.solve(problem, memory=16)
    assert (found.result, found.move) == ("win", "B1")
    problem.play("B1")
    assert parlour.solve(problem, memory=16).result == "loss"


def test_a_spent_budget_proves_nothing():
    assert parlour.solve(Game("bounce"), nodes=100, memory=1).result == "unknown"


def test_advice_analysis_and_review_agree_on_a_blunder():
    game = Game("solitaire-chess", "4/4/P3/RP2")
    ranking = parlour.analyse(game)
    results = {ranked.move: ranked.result for ranked in ranking.moves}
    assert results[parlour.hint(game).move] == ranking.result == "win"
    [losing] = (move for move, result in results.items() if result == "loss" and "b1" in move)
    game.play(losing)
    review = parlour.review(game)
    assert [(it.mark, it.before, it.after) for it in review.moves] == [("blunder", 1, 0)]
    assert "<svg" in review.graph
    assert review.annotated.history == game.history


def test_the_engine_names_dead_stones():
    game = Game("go", ".X.X./XXXXX/.X.O./XXXXX/.X.X. b")
    game.play("pass", "pass")
    assert parlour.dead_stones(game) == ["D3"]


@pytest.mark.parametrize(
    "search",
    [
        lambda: parlour.solve(Game("bounce"), time=1e6, memory=8),
        lambda: parlour.solve_all([Game("bounce")] * 4, time=1e6, memory=8, threads=2),
        lambda: parlour.hint(Game("go"), time=1e6, memory=8),
        lambda: parlour.analyse(Game("go"), time=1e6, memory=8),
    ],
)
def test_an_endless_search_lets_a_thread_run_and_stops_on_ctrl_c(search):
    # Python ignores Ctrl-C if a shell started it in the background.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, inherited)


@pytest.mark.parametrize("limit", [{"nodes": 0}, {"time": float("nan")}, {"threads": 0}])
def test_a_bad_budget_is_refused(limit):
    with pytest.raises(parlour.Error, match=next(iter(limit))):
        parlour.solve(Game("bounce"), **limit)


@pytest.mark.parametrize(
    "search", [parlour.solve, parlour.hint, parlour.analyse, parlour.review, parlour.dead_stones]
)
def test_a_name_is_no_game(search):
    with pytest.raises(TypeError, match="Game is needed, not str"):
        search("go")


def ignorant(leaves):
    return leaves.masks, np.zeros(len(leaves.masks))


def test_a_guided_search_finds_the_solvers_move():
    games = [Game("solitaire-chess", card=card) for card in (1, 2, 3)]
    visits = parlour.guided_search(games, ignorant, 500)
    assert list(visits.counts.sum(axis=1)) == [500] * 3
    for game, counts in zip(games, visits.counts, strict=True):
        game.play(counts.argmax())
        assert parlour.solve(game).result == "win"


def test_priors_steer_a_guided_search_and_leaves_come_in_batches():
    sizes = []

    def network(leaves):
        sizes.append((leaves.are_roots, len(leaves.observations)))
        priors = np.ones(leaves.masks.shape)
        priors[:, 7] = 1000 if leaves.are_roots else 1
        return priors, np.zeros((len(priors), 1))

    visits = parlour.guided_search([Game("go", size=5)] * 2, network, 64, batch=16)
    assert list(visits.counts.argmax(axis=1)) == [7, 7]
    assert (sizes[0], max(sizes[1:], key=lambda it: it[1])) == ((True, 2), (False, 16))


@pytest.mark.parametrize(
    ("network", "words"),
    [
        (lambda leaves: (leaves.masks.T, [0]), "shapes"),
        (lambda leaves: (leaves.masks - 2.0, [0]), "logit"),
        (lambda leaves: (leaves.masks, [2]), "from -1 to 1"),
    ],
)
def test_a_networks_bad_answer_is_refused(network, words):
    with pytest.raises(parlour.Error, match=words):
        parlour.guided_search([Game("go", size=5)], network)
