"""carom analyze"""

import json

import pytest

ONE_WAY = ".S.\n#G#\n"
PACK = "".join(
    json.dumps({"name": name, "grid": grid}) + "\n"
    for name, grid in [
        ("fine", ["S.", "#G"]),
        ("forked", ["S.", ".G"]),
        ("sticky", [".S.", "#G#"]),
        ("broken", ["S.G."]),
    ]
)


def test_json_has_every_figure(carom):
    run = carom("analyze", "-", "--json", stdin=ONE_WAY)
    assert run.code == 0
    assert run.row == {
        "name": "<stdin>",
        "status": "solved",
        "moves": 1,
        "distance": 1,
        "route": "D",
        "optimal_routes": 1,
        "states": 4,
        "traps": 2,
        "trap_cells": [[0, 0], [0, 2]],
        "trap_route": "L",
        "deaths": 0,
        "idle_walls": [[1, 0], [1, 2]],
        "idle_things": [],
        "difficulty": 0,
        "decisions": [[0, 1]],
        "wrong_turns": [
            {"after": 0, "move": "L", "from": [0, 1], "to": [0, 0], "leads_to": "trap"},
            {"after": 0, "move": "R", "from": [0, 1], "to": [0, 2], "leads_to": "trap"},
        ],
    }


def test_unsolvable_level_exits_1_with_its_traps(carom):
    run = carom("analyze", "-", "--json", stdin="S.G.\n")
    assert run.code == 1
    assert (run.row["states"], run.row["traps"], run.row["optimal_routes"]) == (2, 2, 0)
    assert "moves" not in run.row
    assert "idle_walls" not in run.row


def test_one_level_is_drawn(carom):
    run = carom("analyze", "-", "--no-traps", stdin=ONE_WAY)
    assert run.code == 1
    assert "! trap" in run.out
    assert "2; the shortest way into one is L" in run.out
    assert "<stdin> fails --no-traps: 2 traps" in run.out


def test_demands_name_each_failing_level(carom):
    demands = ["--moves", "2..", "--no-traps", "--unique"]
    run = carom("analyze", "-", "--json", *demands, stdin=PACK)
    assert run.code == 1
    assert [row["failed"] for row in run.rows] == [
        [],
        ["unique"],
        ["moves", "no_traps"],
        ["solvable"],
    ]

    lines = carom("analyze", "-", *demands, stdin=PACK).out.splitlines()
    assert lines[0].split() == [
        "par",
        "routes",
        "positions",
        "traps",
        "idle",
        "difficulty",
        "level",
    ]
    assert lines[1].split() == ["2", "1", "3", "0", "1", "0.0", "fine"]
    assert "forked; fails --unique: 2 optimal routes" in lines[2]
    assert lines[-1] == "Demands fail in 3 of 4 levels."


@pytest.mark.parametrize(
    ("moves", "code"),
    [("1", 0), ("2", 1), ("..1", 0), ("..0", 1), ("1..", 0), ("2..", 1), ("0..9", 0)],
)
def test_ranges_of_moves(carom, moves, code):
    assert carom("analyze", "-", "--moves", moves, stdin=ONE_WAY).code == code


@pytest.mark.parametrize("moves", ["9..3", "..", "", "x", "1...3", "-1..3", "9" * 30])
def test_bad_ranges_are_refused(carom, moves):
    run = carom("analyze", "-", "--moves", moves, stdin=ONE_WAY)
    assert (run.code, run.out) == (2, "")
    assert "moves" in run.err


def test_a_huge_count_is_flagged_and_stays_valid_json(carom):
    rows = ["." * 60] * 60
    level = {"grid": rows, "rules": "walk"}
    args = ["--from", "0,0", "--to", "59,59", "--json"]
    row = carom("analyze", "-", *args, stdin=json.dumps(level)).row
    assert row["optimal_routes_rounded"] is True
    assert row["optimal_routes"] == pytest.approx(10 ** row["optimal_routes_log10"], rel=1e-6)


def test_a_limit_keeps_par(carom):
    grid = ["." * ((7 * row + 3) % 16) + "#" for row in range(1, 15)]
    level = {
        "grid": ["." * 16] + [row.ljust(16, ".") for row in grid] + ["." * 16],
        "pieces": {"a": [0, 0], "b": [3, 5], "c": [7, 2], "d": [9, 9], "e": [15, 4]},
        "goals": [{"at": [15, 15]}],
    }
    run = carom("analyze", "-", "--json", "--memory-limit", 2, stdin=json.dumps(level))
    assert (run.code, run.row["status"], run.row["moves"]) == (3, "limit", 1)
    assert "states" not in run.row

    pack = f"{json.dumps(level)}\n" * 2
    table = carom("analyze", "-", "--no-traps", "--memory-limit", 2, stdin=pack).out
    assert table.splitlines()[3:] == ["A limit cut short 2 of 2 levels."]


def test_a_pack_with_a_bad_level_is_not_called_clean(carom):
    run = carom("analyze", "-", "--unique", stdin='{"grid": ["SG"]}\n{"grid": ["S?G"]}\n')
    assert run.code == 2
    assert run.out.splitlines()[2:] == ["Some of the input is bad or was not read."]


def test_writes_the_report_and_a_picture(carom, tmp_path):
    (tmp_path / "pack.jsonl").write_text(PACK)
    carom("analyze", "pack.jsonl", "-o", "report.jsonl", "--picture", "sheet.svg")
    assert (tmp_path / "report.jsonl").read_text() == carom("analyze", "pack.jsonl", "--json").out
    assert "sticky" in (tmp_path / "sheet.svg").read_text()

    assert carom("analyze", "pack.jsonl", "-o", "./pack.jsonl").code == 2
    assert (tmp_path / "pack.jsonl").read_text() == PACK


def test_matches_the_corpus(carom, corpus):
    lines = (corpus / "ice/expected.jsonl").read_text().splitlines()
    assert lines
    for expected in map(json.loads, lines):
        file = corpus / "ice" / expected["file"]
        row = carom("analyze", file, "--arrive", expected["arrive"], "--json").row
        for key in ["moves", "optimal_routes", "states", "traps"]:
            assert row[key] == expected[key], (file, key)
