"""solve and its relatives, with their limits."""

import json
import os
import pickle
import subprocess
import sys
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
        ({"max_moves": 2.5}, TypeError, "max_moves must be a whole number"),
        ({"max_moves": True}, TypeError, "max_moves"),
        ({"max_moves": np.array([3, 4])}, TypeError, "max_moves"),
        ({"max_breaks": "1"}, TypeError, "max_breaks"),
        ({"max_breaks": 2**63}, ValueError, "max_breaks"),
        ({"must_turn": "no"}, TypeError, "must_turn must be True or False"),
        ({"rules": b"dig"}, TypeError, "rules must be a str"),
        ({"time_limit": 0}, ValueError, "time limit"),
        ({"time_limit": float("nan")}, ValueError, "time limit"),
        ({"memory_limit": "1"}, TypeError, "memory_limit must be a number"),
        ({"threads": 1.0}, TypeError, "threads"),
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
    with pytest.raises(TypeError, match="levels must be a list"):
        carom.solve_each(ICE)
    with pytest.raises(carom.Error, match=r"^rules cannot be 'fly'"):
        carom.solve_each([], rules="fly")


def test_replay():
    assert carom.replay(ICE, "r d r")
    assert carom.replay(ICE, "RD").status == "unfinished"
    illegal = carom.replay(ICE, "RUD")
    assert (illegal.status, illegal.bad_move, len(illegal.cells)) == ("illegal", 2, 3)
    assert carom.replay(CAVE, "RRRR", rules="dig").broken == ((0, 1), (0, 3))
    with pytest.raises(carom.Error) as caught:
        carom.replay(ICE, "RDx")
    assert caught.value.column == 3


def test_every_optimal_route(command):
    field = carom.parse("S..\n..G")
    found = carom.solve_all(field, rules="walk")
    assert (found.moves, found.solutions, found.more_solutions) == (3, ("DRR", "RDR", "RRD"), False)
    first = carom.solve_all(field, rules="walk", max_solutions=2)
    assert (first.solutions, first.more_solutions) == (("DRR", "RDR"), True)
    stuck = carom.solve_all(carom.parse("S.G."))
    assert (bool(stuck), stuck.status, stuck.solutions) == (False, "unsolvable", ())
    with pytest.raises(carom.Error, match="max_solutions must be at least 1"):
        carom.solve_all(field, max_solutions=0)

    game = "1A70+42+1F7D2DBF+62"
    row = json.loads(command("solve", game, "--all"))
    assert list(carom.solve_all(carom.parse(game)).solutions) == row["solutions"]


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
    assert "time" in result.reason
    result = carom.solve(endless, memory_limit=8)
    assert "memory" in result.reason
    assert result.lower_bound >= 1
    with pytest.raises(carom.LimitError, match="memory"):
        carom.distance_field(carom.from_array(np.zeros((999, 999)), (0, 0)), memory_limit=1)


def test_what_a_progress_function_raises_ends_the_work(endless):
    seen = []

    def watch(now):
        seen.append(now)
        if now.states > seen[0].states:
            raise StopIteration

    with pytest.raises(StopIteration):
        carom.solve(endless, progress=watch)
    assert 0 < seen[0].seconds < seen[-1].seconds


def test_a_bar_shows_when_asked_for(endless, capsys):
    carom.solve(endless, progress=False, time_limit=0.1)
    assert capsys.readouterr().err == ""
    carom.solve(endless, progress=True, time_limit=0.3)
    assert "states" in capsys.readouterr().err


def test_a_bar_turns_from_states_to_levels(capsys):
    with carom._control.watching(True) as bar:
        bar(carom.Progress(seconds=1, states=5000))
        bar(carom.Progress(seconds=2, done=1, total=4))
    frames = capsys.readouterr().err
    assert "5.00k states" in frames
    assert "1/4" in frames


# The interpreter is told never to take the GIL away, so another thread runs only once a search has
# let it go. No test then has to guess how long anything takes.
PROLOGUE = """
import os, signal, sys, threading, time, carom
level = carom.parse(sys.argv[1])
sys.setswitchinterval(1000)
"""


def run_alone(script, level):
    return subprocess.check_output([sys.executable, "-c", PROLOGUE + script, level.to_json()])


def test_every_search_lets_go_of_the_gil_and_stops_at_ctrl_c(endless):
    script = """
def interrupt(searching):
    searching.wait()
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
for call in (
    lambda: carom.solve(level),
    lambda: carom.solve_all(level),
    lambda: carom.solve_each([level] * 4, threads=2),
    lambda: carom.analyze(level),
    lambda: carom.repair(level),
    lambda: carom.generate((30, 30), hardest=True, time_limit=1e9, threads=2),
):
    searching = threading.Event()
    threading.Thread(target=interrupt, args=(searching,)).start()
    try:
        searching.set()
        call()
    except KeyboardInterrupt:
        print("stopped")
"""
    assert run_alone(script, endless).split() == [b"stopped"] * 6


def test_exit_while_a_daemon_thread_searches(endless):
    script = """
class SlowToGo:
    def __del__(self, sleep=time.sleep, write=os.write):
        sleep(0.3)  # The search asks for the GIL meanwhile.
        write(1, b"gone")

slow = SlowToGo()
threading.Thread(target=carom.solve_each, args=([level] * 2,), daemon=True).start()
sys.setswitchinterval(0.005)
"""
    assert run_alone(script, endless) == b"gone"
