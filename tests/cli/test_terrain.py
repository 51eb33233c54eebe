"""Costs and diagonals, through the command."""

import pytest

MAP = "type octile\nheight 2\nwidth 3\nmap\n...\n...\n"
SCENARIO = "version 1\n0\tm.map\t3\t2\t0\t0\t2\t1\t{}\n"


@pytest.fixture
def scenario(tmp_path):
    def write(length):
        (tmp_path / "m.map").write_text(MAP)
        (tmp_path / "m.scen").write_text(SCENARIO.format(length) + SCENARIO.format(length)[10:])
        return tmp_path / "m.scen"

    return write


@pytest.mark.parametrize("length", ["2.41", "2.41421", "2.41421356"])
def test_a_scenario_is_checked_under_strict_diagonals(carom, scenario, length):
    run = carom("solve", scenario(length), "--diagonal", "strict", "--json")
    assert [(line["published"], line["matches"]) for line in run.rows] == [
        (float(length), True)
    ] * 2
    assert (run.code, "2 of 2 answers match" in run.err) == (0, True)


def test_a_wrong_length_fails(carom, scenario):
    run = carom("solve", scenario("2.4150"), "--diagonal", "strict")
    assert "differs from the scenario's length, 2.415" in run.out
    assert (run.code, "0 of 2 answers match" in run.err) == (1, True)


def test_without_diagonals_one_note_says_why_the_lengths_differ(carom, scenario):
    run = carom("solve", scenario("2.41421"), "--json")
    assert run.err.count("are for diagonal steps") == 1
    assert (run.code, "matches" in run.out) == (0, False)


def test_every_published_length_is_matched(carom, corpus):
    files = sorted((corpus / "maps").glob("*.scen"))
    run = carom("solve", *files, "--diagonal", "strict", "--count-only", "--json")
    assert len(run.rows) > 2000
    assert all(line["matches"] for line in run.rows)


def test_a_table_of_costs_is_solved_replayed_converted_and_drawn(carom, tmp_path):
    table = tmp_path / "costs.csv"
    table.write_text("1,9,1\n2,0,1\n1,1.5,1\n")
    level = table, "--legend", "numbers=cost", "--from", "0,0", "--to", "2,2"
    found = carom("solve", *level, "--json").row
    assert (found["route"], found["cost"]) == ("DDRR", 5.5)
    assert carom("solve", *level, "--count-only").out == "5.5\n"
    assert "at a cost of 12" in carom("replay", *level, "--route", "RRDD").out
    for name in "level.txt", "level.json", "level.csv":
        carom("convert", *level, "-o", tmp_path / name)
        assert carom("solve", tmp_path / name, "--json").row["cost"] == 5.5
    carom("render", *level, "--diagonal", "always", "-o", tmp_path / "a.svg")
    assert "Cost 1.5" in (tmp_path / "a.svg").read_text()
    assert "↘" in carom("solve", *level, "--diagonal", "always").out
