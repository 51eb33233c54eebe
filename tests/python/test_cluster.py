"""carom.dask on a real cluster of processes, checked against the command."""

import json
import os
import re
import signal
import threading
from pathlib import Path

import carom
import carom.dask
import distributed
import loopback
import pyarrow.parquet
import pytest

MIXED = [
    '{"name": "Ö \\"ice\\"", "grid": ["S..#", "....", "#..G"]}',
    '{"grid": ["S.G."]}',
    '{"grid": ["S.?G"]}',
    '{"rules": "dig", "grid": ["S#.#G"]}',
    '{"name": "no goal", "grid": ["S.."]}',
    "not a level",
    '{"rules": "curling", "grid": ["S.#.G"], "edge": "wall"}',
    '{"grid": ["...."], "pieces": {"a": [0, 0], "b": [0, 3]}, "goals": [{"at": [0, 2]}]}',
    json.dumps({"rules": "walk", "grid": ["S" + "." * 39, *["." * 40] * 38, "." * 39 + "G"]}),
]


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mixed.jsonl").write_text("\n".join(MIXED))


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def table(file):
    return without_nulls(pyarrow.parquet.read_table(file).to_pylist())


class Assassin:
    """A progress function that kills a worker while it has batches to do."""

    def __init__(self, client):
        self.client = client
        self.pids = client.run(os.getpid)
        self.killed_at = None

    def __call__(self, now):
        if self.killed_at is None and now.done >= 10:
            # Results that wait on a worker are lost with it, as are tasks.
            held, busy = self.client.has_what(), self.client.processing()
            victim = max(self.pids, key=lambda worker: len(held[worker]) + len(busy[worker]))
            os.kill(self.pids[victim], signal.SIGKILL)
            self.killed_at = now.done


@pytest.mark.parametrize(
    ("name", "keywords", "flags"),
    [
        ("solve", {}, []),
        ("solve", {"rules": "dig", "count_only": True}, ["--rules", "dig", "--count-only"]),
        ("analyze", {}, []),
        (
            "analyze",
            {"idle_walls": False, "arrive": "touch"},
            ["--no-idle-walls", "--arrive=touch"],
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::carom.InputWarning")
def test_rows_are_those_of_the_command(client, command, root, name, keywords, flags):
    Path("empty.txt").touch()
    Path("folder").mkdir()
    Path("wide.txt").write_text("S.G\n\nS.?\n\nS#G\n", "utf-16")
    Path("no ends.map").write_text("type octile\nheight 1\nwidth 2\nmap\n.@\n")
    Path("table.csv").write_text("S,.,#\n.,.,G\n")
    Path("store.xsb").write_text("######\n#@ $.#\n######\n")
    files = [*sorted(os.listdir()), "missing.txt"]
    files += [root / "examples/cave.tmx", root / "examples/maze.png"]
    # The command's advice on its own flags would be no help here.
    expected = rows(re.sub(r', or give --[^"]*', "", command(name, *files, *flags)))
    counts = getattr(carom.dask, name)(client, files, "out.jsonl", **keywords)
    written = rows(Path("out.jsonl").read_text())
    assert [list(row.items()) for row in written] == [list(row.items()) for row in expected]
    statuses = [row["status"] for row in expected]
    assert counts == {status: statuses.count(status) for status in statuses}
    assert counts["error"] >= 5

    getattr(carom.dask, name)(client, files, "out.parquet", **keywords)
    assert table("out.parquet") == expected


def test_the_client_warns_of_the_notes_of_the_reader(client):
    Path("titled.txt").write_text("Cave one\nS.G\n")
    with pytest.warns(carom.InputWarning, match="titled.txt: skipped the title") as caught:
        assert carom.dask.solve(client, "titled.txt", "out.jsonl") == {"solved": 1}
    assert caught.pop(carom.InputWarning).filename == __file__


def test_a_killed_worker_loses_and_doubles_no_row(client, command):
    command("generate", "--size", "8x8", "--moves", "3..9", "--count", 3000, "-o", "pack.jsonl")
    assassin = Assassin(client)
    counts = carom.dask.solve(client, "pack.jsonl", "out.jsonl", progress=assassin)
    assert assassin.killed_at < 100
    assert counts == {"solved": 3000}
    assert Path("out.jsonl").read_text() == command("solve", "pack.jsonl")


def test_a_killed_worker_and_many_duplicates_leave_the_pack_of_one_machine(client, command):
    room = carom.parse(".....\n" * 5)._core
    demands = carom._core.Demands(4, 4, False, False, False, None, None)
    request = carom._core.GenerateRequest(room, demands, False, None, 300, 3, None, False)
    control = carom._core.Control(None, None, 1, None)
    firsts, *_ = carom._core.generate_slots(control, request, [(index, 0) for index in range(300)])
    assert len({carom._core.canonical_key(level) for level, *_ in firsts}) < 290

    assassin = Assassin(client)
    carom.dask.generate(client, (5, 5), "pack.jsonl", moves=4, count=300, seed=3, progress=assassin)
    assert assassin.killed_at < 100
    expected = command("generate", "--size", "5x5", "--moves", 4, "--count", 300, "--seed", 3)
    assert Path("pack.jsonl").read_text() == expected


def test_near_copies_and_excluded_levels_are_left_out_as_on_one_machine(client):
    request = {"moves": 3, "count": 18, "mechanics": ["rough"], "record": True}
    request["exclude"] = carom.generate((5, 5), **request)[:9]
    carom.dask.generate(client, (5, 5), "pack.jsonl", **request)
    assert list(carom.load_pack("pack.jsonl")) == carom.generate((5, 5), **request)


def test_tables_of_hints(client, command):
    Path("pack.txt").write_text("carom: 2\nS*G\n\nS?G\n")
    for output in "out.jsonl", "out.parquet":
        assert carom.dask.table(client, "pack.txt", output) == {"error": 1, "solved": 1}
    assert rows(Path("out.jsonl").read_text())[0] == rows(command("table", "pack.txt"))[0]
    start, won, error = table("out.parquet")
    assert (start["pieces"], start["moves"], start["best"]) == ([[0, 0]], 1, ["R"])
    assert (start["next"], won["position"]) == ([{"move": "R", "to": 1}], 1)
    assert json.loads(won["state"]) == {"tiles": [{"at": [0, 1], "tile": "."}]}
    assert (carom.parse(won["level"]), error["status"]) == (carom.parse("carom: 2\nS*G"), "error")


def test_a_ramp_as_parquet(client):
    request = {"moves": (3, 8), "count": 30, "no_traps": True, "unique": True, "arrive": "touch"}
    carom.dask.generate(client, (7, 7), "pack.parquet", **request)
    assert table("pack.parquet") == [
        {"name": level.name, "moves": carom.solve(level).moves, "level": level.to_json()}
        for level in carom.generate((7, 7), **request)
    ]


def test_a_board_that_runs_out_of_levels(client, monkeypatch):
    monkeypatch.setattr(carom.dask._generating, "_PATIENCE", 0.01)
    with pytest.raises(carom.LimitError, match="made 1 of 5 levels: no new level"):
        carom.dask.generate(client, (1, 2), "pack.jsonl", moves=1, count=5)
    assert len(list(carom.load_pack("pack.jsonl"))) == 1


def test_a_level_that_kills_its_workers_becomes_an_error_row(client, monkeypatch):
    def solve_or_die(count_only, control, level, name):
        if name == "fatal":
            os._exit(1)
        return carom._core.solve_row(control, level._core, name, count_only)

    monkeypatch.setattr(carom.dask._solving, "_solve_row", solve_or_die)
    Path("pack.txt").write_text("name: fatal\nS.G\n\nS..G\n")
    assert carom.dask.solve(client, "pack.txt", "out.jsonl") == {"error": 1, "solved": 1}
    fatal, innocent = rows(Path("out.jsonl").read_text())
    assert (fatal["name"], fatal["line"], innocent["route"]) == ("fatal", 1, "R")


def test_a_limit_is_a_row(client, endless):
    endless.save("hard.json")
    assert carom.dask.solve(client, "hard.json", "out.jsonl", time_limit=0.05) == {"limit": 1}


def test_an_interrupted_job_keeps_the_old_output_and_frees_the_workers(
    client, endless, monkeypatch
):
    searching = distributed.Event("searching", client)

    def solve_until_cancelled(count_only, control, level, name):
        if name == "endless":
            distributed.Event("searching").set()
        while True:
            row = carom._core.solve_row(control, level._core, name, count_only)
            if name != "endless":
                return row

    def interrupt():
        searching.wait()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    monkeypatch.setattr(carom.dask._solving, "_solve_row", solve_until_cancelled)
    endless.save("hard.json")
    Path("out.jsonl").write_text("old")
    pids = client.run(os.getpid)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        carom.dask.solve(client, "hard.json", "out.jsonl", time_limit=0.2)
    assert sorted(os.listdir()) == ["hard.json", "mixed.jsonl", "out.jsonl"]
    assert Path("out.jsonl").read_text() == "old"
    loopback.wait_until_idle(client, workers=2)
    assert client.run(os.getpid) == pids


@pytest.mark.parametrize(
    ("output", "keywords", "kind", "words"),
    [
        ("out.csv", {}, ValueError, r"\.jsonl or \.parquet"),
        ("mixed.jsonl", {}, ValueError, "would replace"),
        ("no/such/out.jsonl", {}, FileNotFoundError, "'no/such'"),
        ("out.jsonl", {"rulez": "dig"}, TypeError, "rulez"),
        ("out.jsonl", {"idle_walls": False}, TypeError, "idle_walls"),
        ("out.jsonl", {"rules": "fly"}, ValueError, "fly"),
        ("out.jsonl", {"time_limit": -1}, ValueError, "time limit"),
    ],
)
def test_a_bad_call_raises_and_writes_nothing(client, output, keywords, kind, words):
    with pytest.raises(kind, match=words):
        carom.dask.solve(client, "mixed.jsonl", output, **keywords)
    assert os.listdir() == ["mixed.jsonl"]


def test_a_bad_request_or_client(client):
    with pytest.raises(carom.Error, match="9"):
        carom.dask.generate(client, (8, 8), "pack.jsonl", moves=(9, 3))
    with pytest.raises(carom.Error, match="no input files"):
        carom.dask.solve(client, Path().glob("*.typo"), "mixed.jsonl")
    with pytest.raises(TypeError, match="Client"):
        carom.dask.solve(distributed, "mixed.jsonl", "out.jsonl")
