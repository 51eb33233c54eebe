"""carom repair"""

import json
import signal
import subprocess
import time

import pytest

WALLED = "S#G\n.#.\n"
FIELD = "\n".join(["S" + "." * 15] + ["." * 16] * 14 + ["." * 15 + "G"]) + "\n"


def test_json_holds_the_edits_and_the_level(carom):
    run = carom("repair", "-", "--json", stdin="S.G..\n")
    assert run.code == 0
    row = run.row
    assert (row["status"], row["edits"], row["moves"]) == ("solved", 1, 1)
    assert (row["remove"], row["add"]) == ([], [[0, 3]])
    assert carom("solve", "-", "--json", stdin=json.dumps(row["level"])).row["moves"] == 1


def test_shows_before_and_after(carom):
    out = carom("repair", "-", "--alternatives", 5, stdin=WALLED).out
    assert "1 edit, the fewest: remove [0, 1]; par 1 move" in out
    assert "or remove [1, 1]; par 3 moves" in out
    assert "No other repair has 1 edit." in out
    assert "Before: unsolvable" in out
    assert "After: 1 move" in out


def test_alternatives_in_json(carom):
    row = carom("repair", "-", "--alternatives", 5, "--json", stdin=WALLED).row
    assert [other["remove"] for other in row["alternatives"]] == [[[1, 1]]]


@pytest.mark.parametrize(
    "args",
    [
        ["--edits", "add"],
        ["--max-edits", 0],
        ["--keep", "0,1", "--keep", "1,1"],
        ["--keep", "0,1 1,1"],
        ["--keep", "1,2..0,1"],
    ],
)
def test_no_repair_exits_1_and_writes_nothing(carom, tmp_path, args):
    run = carom("repair", "-", "--json", "-o", "out.txt", *args, stdin=WALLED)
    assert (run.code, run.row["status"]) == (1, "unsolvable")
    assert "edits" not in run.row
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--keep", "2,0"], "outside the board"),
        (["--keep", "0,0..99999999,99999999"], "outside the board"),
        (["--keep", "here"], "not a cell"),
        (["--moves", "9..3"], "backward"),
        (["--edits", "swap"], "remove, add or both"),
        (["--max-edits", "-1"], "max-edits"),
        (["-o", "missing/out.txt"], "missing/out.txt"),
    ],
)
def test_bad_input(carom, args, cause):
    run = carom("repair", "-", *args, stdin=WALLED)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_the_input_changes_only_if_named_and_keeps_its_legend(carom, tmp_path):
    level = tmp_path / "level.txt"
    level.write_text("S0F\n00.\n")
    assert carom("repair", level, "-o", "out.json", "--picture", "both.svg").code == 0
    assert level.read_text() == "S0F\n00.\n"
    assert carom("solve", "out.json").code == 0
    assert "After" in (tmp_path / "both.svg").read_text()

    assert carom("repair", level, "-o", level).code == 0
    assert level.read_text() == "S.F\n00.\n"


def test_a_pack_keeps_the_levels_that_cannot_be_repaired(carom, tmp_path):
    pack = tmp_path / "pack.jsonl"
    pack.write_text('{"grid": ["SXG"]}\n{"grid": ["S#G"]}\n')
    assert carom("repair", pack, "-o", pack).code == 1
    assert [row["status"] for row in carom("solve", pack, "--json").rows] == [
        "unsolvable",
        "solved",
    ]


def test_a_pack_with_a_bad_level_is_not_rewritten(carom, tmp_path):
    pack = tmp_path / "pack.jsonl"
    text = '{"grid": ["S#G"]}\n{"grid": 7}\n'
    pack.write_text(text)
    assert carom("repair", pack, "-o", pack).code == 2
    assert pack.read_text() == text


def test_a_time_limit_gives_the_lower_bound(carom):
    run = carom("repair", "-", "--moves", 150, "--time-limit", 0.1, "--json", stdin=FIELD)
    assert (run.code, run.row["status"]) == (3, "limit")
    assert run.row["lower_bound"] >= 1


def test_ctrl_c_ends_a_hopeless_search(binary):
    command = [binary, "repair", "-", "--moves", "150", "--json"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            # The first answer shows that the program is ready for the signal.
            for grid in (["SG"], FIELD.split()):
                process.stdin.write(json.dumps({"grid": grid}) + "\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["status"] == "unsolvable"
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 3
        finally:
            process.kill()
