"""The manual's code, and the examples. No test starts Ray."""

import doctest
import json
import re
import runpy
import subprocess
import sys
import tomllib

import pytest

import parlour


def example(repository, name):
    return str(repository / "crates" / "python" / "examples" / name)


def run(*command):
    return subprocess.check_output([sys.executable, *map(str, command)], text=True)


@pytest.mark.parametrize("page", ["docs/python.md", "crates/python/README.md"])
def test_the_manuals_code_runs(page, repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (repository / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    script = tmp_path / "manual.py"
    script.write_text("\n".join(blocks), "utf-8")
    runpy.run_path(str(script))


def test_the_packages_own_example_runs():
    assert doctest.testmod(parlour) == (0, 4)


def test_the_version_is_the_librarys(repository):
    manifest = tomllib.loads((repository / "Cargo.toml").read_text("utf-8"))
    assert parlour.__version__ == manifest["workspace"]["package"]["version"]


def test_self_play_beats_chance_after_a_few_rounds(repository):
    printed = run(example(repository, "bounce_self_play.py"), "--rounds=4", "--questions=200")
    chance, learnt = map(float, re.findall(r"([\d.]+)%", printed))
    assert learnt > chance + 5


def test_solved_chunks_of_klondike_are_counted_and_not_solved_again(repository, tmp_path):
    script = example(repository, "klondike_on_ray.py")
    counts = runpy.run_path(script)["solve_chunk"](1, range(3))
    assert counts.get("win", 0) + counts.get("loss", 0) == 3
    (tmp_path / "draw-1-seeds-0-3.json").write_text(json.dumps({"win": 2, "loss": 1}))
    (tmp_path / "draw-1-seeds-3-4.json").write_text(json.dumps({"win": 1}))
    without_ray = "import runpy, sys; sys.modules['ray'] = None; del sys.argv[0];"
    without_ray += "runpy.run_path(sys.argv[0], run_name='__main__')"
    printed = run("-c", without_ray, script, "--deals=4", "--chunk=3", "--results", tmp_path)
    assert printed.startswith("3 won, 1 lost, 0 unknown")
