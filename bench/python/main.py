"""Races Carom against the libraries that Python programs use, from one NumPy array to the routes.

Usage: main.py [dig] [costs] [walk] [calls] [arrays]
"""

import json
import multiprocessing
import os
import re
import statistics
import sys
import tempfile
import time
import timeit
from pathlib import Path

import carom
import numpy as np
from cost_racers import COST_RACERS, OTHER_DIAGONALS
from racers import RACERS

SIDE = 2048
WALL_SHARES = 0.41, 0.5, 0.7
MOST_RUNS = 5
ENOUGH_SECONDS = {"dig": 1.0, "walk": 0.2}


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(title, *columns):
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def in_units(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def cost_of(walls, rules, query, cells):
    """Checks a route cell by cell, and returns the number that the rules minimise."""
    if cells is None:
        return None
    cells = np.asarray(cells, dtype=np.int64)[:, :2]
    if (tuple(cells[0]), tuple(cells[-1])) != query:
        return "wrong ends"
    if (np.abs(np.diff(cells, axis=0)).sum(axis=1) != 1).any():
        return "not steps"
    breaks = int(walls[tuple(cells.T)].sum())
    return breaks if rules == "dig" else "through a wall" if breaks else len(cells) - 1


def run_once(racer, walls, rules, queries):
    began = time.perf_counter()
    route = racer(walls, rules)
    routes = [route(*query) for query in queries]
    return time.perf_counter() - began, routes


def warm_up(racer, rules):
    run_once(racer, np.zeros((64, 64), bool), rules, [((0, 0), (63, 63))])


def race(racer, walls, rules, queries, first=None):
    """The median seconds, and the cost of each route."""
    seconds, routes = first or run_once(racer, walls, rules, queries)
    times = [seconds]
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS[rules]:
        times.append(run_once(racer, walls, rules, queries)[0])
    costs = [cost_of(walls, rules, *pair) for pair in zip(queries, routes, strict=True)]
    return statistics.median(times), costs


def memory(key):
    return int(re.search(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def dig_afresh(library, way, file):
    """Runs in a new process, so that no freed memory hides what the library takes."""
    racer = RACERS["dig"][library][way]
    walls = np.load(file)
    queries = [((0, 0), (SIDE - 1, SIDE - 1))]
    warm_up(racer, "dig")
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = memory("VmRSS")
    first = run_once(racer, walls, "dig", queries)
    extra = memory("VmHWM") - before
    return *race(racer, walls, "dig", queries, first), extra


def fastest_right(runs, expected, what):
    """Of one library's ways, the fastest whose answers are right."""
    right = [run for run in runs if run[1] == expected]
    if not right:
        sys.exit(f"{what} gives {runs[0][1]}, where {expected} is expected")
    return min(right)


def dig():
    libraries = RACERS["dig"]
    title = f"Python: fewest walls on {SIDE}x{SIDE}, with the extra memory"
    print_heading(title, "Wall share", *libraries, "Speed over the fastest", "Its memory over ours")
    processes = multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1)
    with processes, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "walls.npy")
        for share in WALL_SHARES:
            walls = np.random.default_rng(1).random((SIDE, SIDE)) < share
            walls[0, 0] = walls[-1, -1] = False
            np.save(file, walls)
            runs = {
                name: [processes.apply(dig_afresh, (name, way, file)) for way in ways]
                for name, ways in libraries.items()
            }
            expected = runs["SciPy"][0][1]
            ours, *peers = (fastest_right(runs[name], expected, name) for name in libraries)
            cells = (f"{in_units(time)}, {extra:.1f} MiB" for time, _, extra in (ours, *peers))
            best = min(peers)
            print_row(str(share), *cells, f"{best[0] / ours[0]:.1f}x", f"{best[2] / ours[2]:.1f}x")


def costs_afresh(library, way, file, diagonals):
    """The median seconds, the cost of the route and the extra memory, in a new process."""
    racer = COST_RACERS[library][way]
    array = np.load(file)
    racer(array[:64, :64].copy(), diagonals)
    Path("/proc/self/clear_refs").write_text("5")
    before, times = memory("VmRSS"), []
    while len(times) < MOST_RUNS and sum(times) < 0.5:
        began = time.perf_counter()
        cells = racer(array, diagonals)
        times.append(time.perf_counter() - began)
        if len(times) == 1:
            extra = memory("VmHWM") - before
    cells = np.asarray(cells, dtype=np.int64)
    steps = np.hypot(*np.diff(cells, axis=0).T)
    is_route = steps.max() < (1.5 if diagonals else 1.1) and not cells[0].any()
    if not is_route or (cells[-1] != SIDE - 1).any():
        sys.exit(f"{library} gives no route")
    return statistics.median(times), float(steps @ array[tuple(cells[1:].T)]), extra


def costs():
    title = f"Python: costs on {SIDE}x{SIDE}, with the extra memory"
    print_heading(title, "Costs", *COST_RACERS, "Speed over the fastest", "Its memory over ours")
    random = np.random.default_rng(1)
    whole = random.integers(1, 10, (SIDE, SIDE), dtype=np.uint8)
    fractional = random.uniform(1, 9, (SIDE, SIDE))
    processes = multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1)
    with processes, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "costs.npy")
        for row, array, diagonals in (
            ("1 to 9", whole, False),
            ("fractional", fractional, False),
            ("1 to 9, diagonals", whole, True),
            ("fractional, diagonals", fractional, True),
        ):
            np.save(file, array)
            runs = {
                name: [processes.apply(costs_afresh, (name, way, file, diagonals)) for way in ways]
                for name, ways in COST_RACERS.items()
            }
            least = runs["SciPy"][0][1]
            for name in runs:
                # Some sum in float32.
                slack = 1e-12 if name == "Carom" else 1e-4
                is_exempt = diagonals and name in OTHER_DIAGONALS
                runs[name] = [
                    run for run in runs[name] if is_exempt or run[1] < least * (1 + slack)
                ]
                if not runs[name]:
                    sys.exit(f"{name} does not give the least cost, {least}")
            ours, *peers = map(min, runs.values())
            cells = (f"{in_units(time)}, {extra:.1f} MiB" for time, _, extra in (ours, *peers))
            best = min(peers)
            print_row(row, *cells, f"{best[0] / ours[0]:.1f}x", f"{best[2] / ours[2]:.1f}x")


def walk():
    if "CAROM_CORPUS" not in os.environ:
        return
    folder = Path(os.environ["CAROM_CORPUS"], "maps")
    rows = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    libraries = RACERS["walk"]
    for ways in libraries.values():
        for racer in ways.values():
            warm_up(racer, "walk")

    print_heading("Python: walking, all of a map's queries", "Map", *libraries, "Over the fastest")
    ratios = []
    for file in dict.fromkeys(row["file"] for row in rows):
        walls = carom.load(folder / file).to_array() != 0
        queries = [(tuple(row["from"]), tuple(row["to"])) for row in rows if row["file"] == file]
        expected = [row["walk_moves"] for row in rows if row["file"] == file]
        times = []
        for name, ways in libraries.items():
            runs = [race(racer, walls, "walk", queries) for racer in ways.values()]
            times.append(fastest_right(runs, expected, f"{name} on {file}")[0])
        ratios.append(min(times[1:]) / times[0])
        print_row(Path(file).stem, *map(in_units, times), f"{ratios[-1]:.1f}x")
    print_row("Geometric mean", *[""] * len(libraries), f"{statistics.geometric_mean(ratios):.1f}x")


def seconds_a_call(call, calls):
    return statistics.median(timeit.repeat(call, number=calls, repeat=MOST_RUNS)) / calls


def calls():
    (level,) = carom.generate((12, 12), moves=15)
    text, walls = level.to_text(), level.to_array()
    ends = level.pieces["robot"], level.goals[0][0]
    solver = carom.Solver(level)
    print_heading("Python: one 12x12 level of 15 moves", "Call", "Time")
    for name, call in {
        "solve(level)": lambda: carom.solve(level),
        'solve(level, rules="dig")': lambda: carom.solve(level, rules="dig"),
        "solver.solve(start, goal)": lambda: solver.solve(*ends),
        "parse(text)": lambda: carom.parse(text),
        "from_array(walls, start, goal)": lambda: carom.from_array(walls, *ends),
    }.items():
        print_row(f"`{name}`", in_units(seconds_a_call(call, 2000)))


def arrays():
    walls = np.random.default_rng(1).random((SIDE, SIDE)) < 0.5
    print_heading(f"Python: `from_array` on {SIDE}x{SIDE}", "dtype", "C order", "Fortran order")
    for dtype in "bool", "uint8", "int32", "int64", "float32", "float64":
        layouts = (walls.astype(dtype, order=order) for order in "CF")
        times = (
            seconds_a_call(lambda array=array: carom.from_array(array), 1) for array in layouts
        )
        print_row(dtype, *map(in_units, times))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (dig, costs, walk, calls, arrays)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(f"the parts are {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
