"""analyze, repair, connect and generate."""

import json
import math
import pickle

import carom
import numpy as np
import pytest
import scipy.ndimage


def test_analyze_agrees_with_the_command(command, root):
    file = root / "examples/cabin.txt"
    analysis = carom.analyze(carom.load(file))
    row = json.loads(command("analyze", file))
    del row["name"]

    def fields(turn):
        return {key.rstrip("_"): value for key, value in vars(turn).items() if value is not None}

    found = {key: getattr(analysis, key) for key in row}
    assert json.loads(json.dumps(found, default=fields)) == row
    assert carom.analyze(carom.load(file), idle_walls=False).idle_walls is None


def test_routes_are_counted_exactly_until_they_are_rounded():
    def analysis(side):
        level = carom.from_array(np.zeros((side, side)), (0, 0), (side - 1, side - 1))
        return carom.analyze(level, rules="walk")

    assert repr(analysis(20).optimal_routes) == repr(math.comb(38, 19))
    assert analysis(40).optimal_routes_rounded
    assert analysis(40).optimal_routes == pytest.approx(math.comb(78, 39))


def test_repair():
    level = carom.parse("S.G.")
    repair = carom.repair(level)
    assert (repair.edits, repair.add, repair.remove, repair.route) == (1, ((0, 3),), (), "R")
    assert str(repair.level) == "S.G#"
    assert carom.repair(level, arrive="touch").edits == 0
    for barred in {"edits": "remove"}, {"keep": [(0, 3)]}, {"max_edits": 0}, {"moves": (2, None)}:
        hopeless = carom.repair(level, **barred)
        assert (bool(hopeless), hopeless.status, hopeless.level) == (False, "unsolvable", None)


def test_repair_meets_demands_in_each_alternative(root):
    level = carom.load(root / "examples/broken.txt")
    best = carom.repair(level, moves=(4, 6), no_traps=True, unique=True, alternatives=2)
    assert best.alternatives
    for repair in best, *best.alternatives:
        analysis = carom.analyze(repair.level)
        assert (repair.edits, analysis.traps, analysis.optimal_routes) == (best.edits, 0, 1)
        assert 4 <= analysis.moves == repair.moves <= 6


def test_connect_leaves_one_region():
    walls = np.random.default_rng(0).random((30, 40)) < 0.55
    connection = carom.connect(carom.from_array(walls))
    assert connection
    assert connection.regions == scipy.ndimage.label(~walls)[1]
    assert connection.lower_bound <= connection.breaks == len(connection.broken)
    walls[tuple(np.transpose(connection.broken))] = False
    assert np.array_equal(connection.level.to_array(), walls)
    assert scipy.ndimage.label(~walls)[1] == 1
    assert carom.connect(carom.parse(".X.")).status == "unsolvable"


def test_generate_agrees_with_the_command(command):
    levels = carom.generate(
        (7, 9), moves=(4, 9), count=6, seed=2**64 - 1, no_traps=True, unique=True, arrive="touch"
    )
    flags = f"--size 7x9 --moves 4..9 --count 6 --seed {2**64 - 1} --no-traps --unique"
    lines = command("generate", *flags.split(), "--arrive", "touch").splitlines()
    assert [level.to_json() for level in levels] == lines


def test_generate_in_a_room_and_the_hardest(command, root):
    room = root / "examples/room.txt"
    (level,) = carom.generate(carom.load(room), moves=5, pieces=2, decoys=True)
    flags = "--moves", 5, "--pieces", 2, "--decoys"
    assert level == carom.parse(command("generate", "--room", room, *flags))
    (hardest,) = carom.generate((6, 6), hardest=True, rounds=1)
    assert hardest == carom.parse(command("generate", "--size", "6x6", "--hardest", "--rounds", 1))


def test_generate_at_a_limit_keeps_what_it_made():
    for seconds in 0.1, 1, 10, 100:  # However slow the machine, one is enough for the only level.
        with pytest.raises(carom.LimitError) as caught:
            carom.generate((1, 2), moves=1, count=5, time_limit=seconds, threads=1)
        if caught.value.levels:
            break
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert str(error).startswith("made 1 of 5 levels")
        assert [level.shape for level in error.levels] == [(1, 2)]


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: carom.generate("8x8", moves=3), TypeError, "rows, cols"),
        (lambda: carom.generate((8, 0), moves=3), ValueError, "8x0"),
        (lambda: carom.generate((8, 8)), ValueError, "moves"),
        (lambda: carom.generate((8, 8), moves=(9, 3)), ValueError, "9"),
        (lambda: carom.generate((8, 8), moves=range(3, 9)), TypeError, "least, most"),
        (lambda: carom.generate((8, 8), moves=3, seed=-1), ValueError, "seed"),
        (lambda: carom.generate((8, 8), moves=3, count=1e3), TypeError, "count"),
        (lambda: carom.repair(carom.parse("SG"), edits="move"), ValueError, "edits"),
        (lambda: carom.repair(carom.parse("SG"), keep=[(5, 5)]), ValueError, "5"),
        (lambda: carom.repair(carom.parse("SG"), keep=None), TypeError, "keep must be a list"),
        (lambda: carom.connect(carom.parse("SG"), rules="dig"), TypeError, "rules"),
    ],
)
def test_bad_requests(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_traps_that_are_too_many_to_count_are_left_out_unless_needed():
    rows = ["S" + "#." * 19 + ".", *["." + "#." * 19 + "."] * 38, "." * 39 + "G"]
    level = carom.parse("\n".join(rows))
    found = carom.analyze(level, rules="walk", max_breaks=5)
    assert (found.status, found.moves, found.traps) == ("solved", 78, None)
    assert "left out" in found.reason
    needed = carom.analyze(level, rules="walk", max_breaks=5, needs_traps=True, memory_limit=5)
    assert needed.status == "limit"
