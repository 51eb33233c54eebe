"""solve and its relatives, with their limits."""

import json
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import carom
import numpy as np
import pytest

ICE = carom.parse("""
S..#
#...
#..G""")
CAVE = carom.parse("""
S#.#G
.###.""")


def test_fewest_moves():
    result = carom.solve(ICE)
    assert result
    assert repr(result) == (
        "Result(status='solved', moves=3, breaks=0, distance=5, route='RDR', broken=())"
    )
    assert result.cells.tolist() == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 3]]


def test_fewest_walls():
    result = carom.solve(CAVE, rules="dig")
    assert (result.breaks, result.route, result.broken) == (2, "RRRR", ((0, 1), (0, 3)))
    assert (result.level.settings["rules"], CAVE.settings["rules"]) == ("dig", "slide")
    assert not carom.solve(CAVE, rules="walk", max_breaks=np.int64(1))
    assert carom.solve(CAVE, rules="walk", max_breaks=2, max_moves=None).moves == 4


def test_no_route_cannot_pass_for_one():
    result = carom.solve(carom.parse("S.G."))
    assert not result
    assert (result.status, result.moves, result.route) == ("unsolvable", None, None)
    with pytest.raises(carom.Error, match="no route, since the status is unsolvable"):
        _ = result.cells


def test_count_only_gives_just_the_minimised_number():
    result = carom.solve(CAVE, rules="dig", count_only=True)
    assert repr(result) == "Result(status='solved', breaks=2)"


@pytest.mark.parametrize(
    ("keywords", "kind", "words"),
    [
        ({"rulez": "dig"}, TypeError, "unknown keyword 'rulez'"),
        ({"rulez": None}, TypeError, "unknown keyword 'rulez'"),
        ({"rules": "fly"}, ValueError, "rules cannot be 'fly'"),
        ({"rules": "dig", "arrive": "stop"}, ValueError, "no meaning"),
        ({"max_moves": -1}, ValueError, "max_moves"),
        ({"max_moves": 2.5}, ValueError, "max_moves"),
        ({"max_moves": True}, ValueError, "max_moves"),
        ({"time_limit": 0}, ValueError, "time limit"),
        ({"time_limit": float("nan")}, ValueError, "time limit"),
        ({"memory_limit": "1"}, TypeError, "memory_limit must be a number"),
        ({"threads": -1}, ValueError, "threads"),
        ({"threads": 2**70}, ValueError, "threads"),
        ({"progress": "yes"}, TypeError, "progress"),
    ],
)
def test_bad_keywords(keywords, kind, words):
    with pytest.raises(kind, match=words):
        carom.solve(ICE, **keywords)


def test_what_cannot_be_played():
    with pytest.raises(TypeError, match=r"carom\.Level, not ndarray"):
        carom.solve(np.zeros((2, 2)))
    with pytest.raises(carom.Error, match="no start"):
        carom.solve(carom.parse("..G"))
    with pytest.raises(carom.Error, match=r"index 1: .*no goal"):
        carom.solve_each([ICE, carom.parse("S..")])


def test_replay():
    assert carom.replay(ICE, "r d r")
    assert carom.replay(ICE, "RD").status == "unfinished"
    illegal = carom.replay(ICE, "RUD")
    assert (illegal.status, illegal.bad_move, len(illegal.cells)) == ("illegal", 2, 3)
    assert carom.replay(CAVE, "RRRR", rules="dig").broken == ((0, 1), (0, 3))
    with pytest.raises(carom.Error) as caught:
        carom.replay(ICE, "RDx")
    assert caught.value.column == 3


def test_many_levels_keep_their_order():
    levels = carom.generate((8, 8), moves=(2, 9), count=40)
    assert carom.solve_each(iter(levels), arrive="touch") == [
        carom.solve(level, arrive="touch") for level in levels
    ]
    assert carom.solve_each([]) == []


def test_threads_may_share_a_solver():
    random = np.random.default_rng(0)
    walls = random.random((90, 120)) < 0.4
    queries = random.choice(np.argwhere(~walls), (200, 2))
    solver = pickle.loads(pickle.dumps(carom.Solver(carom.from_array(walls), rules="dig")))
    with pytest.raises(carom.Error, match="on a wall"):
        solver.solve(np.argwhere(walls)[0], queries[0][0])
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda ends: solver.solve(*ends), queries))
    for ends, result in zip(queries, results, strict=True):
        alone = carom.solve(carom.from_array(walls, *ends), rules="dig")
        assert (result.breaks, result.moves) == (alone.breaks, alone.moves)
        assert result.level == alone.level
        assert carom.replay(result.level, result.route)


def test_the_corpus_maps():
    if "CAROM_CORPUS" not in os.environ:
        pytest.skip("CAROM_CORPUS is not set")
    folder = Path(os.environ["CAROM_CORPUS"], "maps")
    for row in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        level = carom.load(folder / row["file"]).replace(start=row["from"], goal=row["to"])
        dug = carom.solve(level, rules="dig")
        assert carom.solve(level).moves == row["walk_moves"], row
        assert (dug.breaks, dug.moves) == (row["dig_breaks"], row["dig_moves"]), row


def test_limits(endless):
    result = carom.solve(endless, time_limit=0.05)
    assert (bool(result), result.status, result.route) == (False, "limit", None)
    assert result.lower_bound >= 1
    assert "memory" in carom.solve(endless, memory_limit=0.5).reason
    with pytest.raises(carom.LimitError, match="memory"):
        carom.distance_field(carom.from_array(np.zeros((999, 999)), (0, 0)), memory_limit=1)


def test_what_a_progress_function_raises_ends_the_work(endless):
    seen = []

    def watch(now):
        seen.append(now)
        if len(seen) == 2:
            raise StopIteration

    with pytest.raises(StopIteration):
        carom.solve(endless, progress=watch)
    assert 0 < seen[0].seconds < seen[1].seconds
    assert 0 < seen[0].states < seen[1].states


def test_a_bar_shows_for_long_work_alone(endless, capsys):
    carom.solve(endless, progress=False, time_limit=0.1)
    assert capsys.readouterr().err == ""
    carom.solve(endless, progress=True, time_limit=0.3)
    assert "states" in capsys.readouterr().err


def test_other_threads_run_during_a_search(endless):
    """The interpreter is told never to take the GIL away, so only the search can have let it go."""
    results = []
    search = threading.Thread(target=lambda: results.append(carom.solve(endless, time_limit=0.5)))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        search.start()
        ran_meanwhile = not results
        search.join()
    finally:
        sys.setswitchinterval(usual)
    assert ran_meanwhile
    assert results[0].status == "limit"


INTERRUPTED = """
import os, signal, sys, threading, carom
signal.signal(signal.SIGINT, signal.default_int_handler)
level = carom.parse(sys.argv[1])
for call in (
    lambda: carom.solve(level),
    lambda: carom.solve_each([level] * 4),
    lambda: carom.analyze(level),
    lambda: carom.repair(level),
    lambda: carom.generate((30, 30), hardest=True, time_limit=1000),
):
    try:
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        call()
    except KeyboardInterrupt:
        print("stopped")
"""


def test_ctrl_c_stops_every_search(endless):
    line = [sys.executable, "-c", INTERRUPTED, endless.to_json()]
    assert subprocess.check_output(line, text=True, timeout=60).split() == ["stopped"] * 5


def test_exit_while_a_daemon_thread_searches(endless):
    script = """
import sys, threading, time, carom
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.3)
slow = Slow()
levels = [carom.parse(sys.argv[1])] * 2
threading.Thread(target=carom.solve_each, args=(levels,), daemon=True).start()
time.sleep(0.1)
"""
    subprocess.run([sys.executable, "-c", script, endless.to_json()], check=True, timeout=60)
