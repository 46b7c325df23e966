import shutil

import pytest

import parlour


@pytest.mark.parametrize(
    ("name", "ending"),
    [(name, "ron") for name in parlour.games()] + [("go", "sgf"), ("checkers", "pdn")],
)
def test_a_saved_game_loads_again(name, ending, tmp_path):
    game, path = parlour.Game(name, seed=1), tmp_path / f"game.{ending}"
    game.play(game.moves()[0])
    game.save(path)
    for loaded in parlour.load(path), parlour.loads(path.read_text()), *parlour.load_all(path):
        assert (loaded.name, loaded.position, loaded.history) == (name, game.position, game.history)


def test_saves_of_the_first_version_open(fixtures):
    for name in parlour.games():
        assert parlour.load(fixtures / "frozen" / "v1" / f"{name}.ron").name == name


def test_an_overwritten_file_is_kept(tmp_path):
    path = tmp_path / "game.ron"
    path.write_text("precious")
    parlour.Game("go").save(path)
    assert (tmp_path / "game.ron~").read_text() == "precious"


def test_saving_into_a_collection_keeps_its_other_records_and_notes(fixtures, tmp_path):
    path = shutil.copy(fixtures / "go" / "club.sgf", tmp_path / "club.sgf")
    game = parlour.load(path)
    game.go_to(2)
    game.play("A1")
    game.save(path)
    game.save(path)
    text = path.read_text(encoding="utf-8")
    assert all(kept in text for kept in ["Zoë", "ZZ[our own]", "W[hf]", "B[ai]", "Three in a row"])
    assert len(parlour.load_all(path)) == 2

    path.write_text(text + "(;SZ[9])", encoding="utf-8")
    with pytest.raises(parlour.Error, match="changed since"):
        game.save(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, tmp_path):
    path = tmp_path / "GAME.SGF"
    path.write_bytes("(;SZ[9]\r\nPB[René Müller à côté];B[ee])\r\n".encode(encoding))
    game = parlour.load(path)
    assert game.history == ["E5"]
    assert "René Müller à côté" in game.tags.values()


def test_text_is_not_decoded_again():
    assert "Zoë" in parlour.loads("(;CA[ISO-8859-1]SZ[9]PB[Zoë];B[ee])").tags.values()


def test_a_bad_record_is_an_error_or_a_warning(tmp_path):
    path = tmp_path / "two.sgf"
    path.write_text("(;SZ[9];B[ee];W[ee];B[cc])(;SZ[9];B[aa])")
    with pytest.raises(parlour.Error, match=r"two\.sgf.*record 1"):
        parlour.load_all(path)
    with pytest.warns(parlour.FileWarning, match="record 1 is skipped"):
        assert [game.history for game in parlour.load_all(path, skip_bad=True)] == [["A9"]]


def test_faults_of_the_system_are_pythons_own(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        parlour.load(tmp_path / "absent.sgf")
    with pytest.raises(OSError, match="absent"):
        parlour.Game("go").save(tmp_path / "absent" / "game.sgf")
    with pytest.raises(parlour.Error, match=r"game\.pdn: .* one of \.ron, \.svg, \.sgf$"):
        parlour.Game("go").save(tmp_path / "game.pdn")
    assert list(tmp_path.iterdir()) == []


def test_generated_puzzles_are_solved_by_their_lines_and_survive_a_pack(tmp_path):
    puzzles = list(parlour.generate("solitaire-chess", 3, level=2, seed=1))
    assert len({puzzle.position for puzzle in puzzles}) == 3
    assert puzzles == list(parlour.generate("solitaire-chess", 3, level=2, seed=1))
    for puzzle in puzzles:
        game = puzzle.start()
        game.play(*puzzle.line)
        assert (puzzle.level, game.rewards) == (2, (1,))
    parlour.save_puzzles(puzzles, tmp_path / "pack.ron", title="Three")
    assert parlour.load_puzzles(tmp_path / "pack.ron") == puzzles


def test_a_game_of_go_is_read_up_to_an_illegal_last_move():
    with pytest.warns(parlour.FileWarning, match="move 2.*E5 is occupied"):
        assert parlour.loads("(;SZ[9];B[ee];W[ee])").history == ["E5"]
