"""Every command on the examples of the mechanics."""

from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).resolve().parents[2] / "examples/mechanics").iterdir())


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_solved_replayed_and_converted(carom, tmp_path, example):
    solved = carom("solve", example, "--json").row
    assert solved["moves"] >= 7
    assert carom("replay", example, "--route", solved["route"], "--json").row["wins"]
    for copy in ("copy.json", "copy.tmx", "copy.txt"):
        assert carom("convert", example, "-o", copy).code == 0
        assert carom("analyze", copy, "--json").row["moves"] == solved["moves"]


def test_no_deaths_is_a_demand(carom, tmp_path):
    (tmp_path / "pit.txt").write_text("O.S.G\n")
    assert carom("analyze", "pit.txt", "--no-traps", "--json").row["failed"] == []
    run = carom("analyze", "pit.txt", "--no-deaths")
    assert run.code == 1
    assert "fails --no-deaths: 1 death" in run.out
    assert carom("repair", "pit.txt", "--no-deaths", "-o", "safe.txt").code == 0
    assert (tmp_path / "safe.txt").read_text() == "O#S.G\n"


def test_flags_give_the_new_settings(carom, tmp_path):
    (tmp_path / "level.txt").write_text("S#G.\n")
    assert carom("solve", "level.txt", "--edge", "wrap", "--json").row["route"] == "L"
    run = carom("solve", "level.txt", "--edge", "wrap", "--rules", "tilt")
    assert run.code == 2
    assert "wrap has no meaning under tilt" in run.err


def test_connect_says_that_it_cannot_take_a_gem(carom, tmp_path):
    (tmp_path / "gem.txt").write_text("S..\n.*.\n...\n")
    run = carom("connect", "gem.txt")
    assert run.code == 2
    assert "a gem" in run.err
