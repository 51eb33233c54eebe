"""Costs, diagonals and fields, against SciPy."""

import itertools
import math
import pickle
import threading

import carom
import numpy as np
import pytest
from scipy.sparse import csgraph, csr_array

LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(np.repeat(array, 2, 0), 3, 1)[::2, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
}
DTYPES = "bool", "int8", "uint8", "uint16", "int32", "uint64", "float16", "float32", "float64"


def graph_of(costs, diagonal):
    costs = np.where(np.isinf(costs), 0, costs).astype(float)
    rows, cols = costs.shape
    is_open = np.pad(costs > 0, 1)
    number = np.arange(costs.size).reshape(costs.shape)
    arcs = []
    for down, across in itertools.product((-1, 0, 1), repeat=2):
        if (down, across) == (0, 0) or (down and across and diagonal == "never"):
            continue
        ways = [(0, 0), (down, across), *([(down, 0), (0, across)] * (diagonal == "strict"))]
        shifted = (is_open[1 + r : 1 + r + rows, 1 + c : 1 + c + cols] for r, c in ways)
        tails = number[np.logical_and.reduce(list(shifted))]
        heads = tails + down * cols + across
        arcs.append((costs.flat[heads] * math.hypot(down, across), tails, heads))
    weights, tails, heads = map(np.concatenate, zip(*arcs, strict=True))
    return csr_array((weights, (tails.astype("i4"), heads.astype("i4"))), (costs.size,) * 2)


def scipy_field(costs, sources, diagonal, toward=False):
    graph = graph_of(costs, diagonal)
    numbers = np.ravel_multi_index(np.transpose(sources), costs.shape)
    field = csgraph.dijkstra(graph.T if toward else graph, indices=numbers, min_only=True)
    return np.where(np.isinf(field), -1, field).reshape(costs.shape)


def random_costs(random, dtype, shape):
    kind = np.dtype(dtype).kind
    most = 1 if kind == "b" else random.choice([9, 120])
    costs = random.uniform(0.1, most, shape) if kind == "f" else random.integers(1, most + 1, shape)
    costs = costs.astype(dtype)
    costs[random.random(shape) < 0.2] = random.choice([0, np.inf]) if kind == "f" else 0
    costs[0, 0] = costs[-1, -1] = 1
    return costs


def cost_of(costs, cells):
    lengths = np.hypot(*np.diff(cells, axis=0).T)
    return float((costs[tuple(cells[1:].T)].astype(float) * lengths).sum())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_routes_and_fields_agree_with_scipy(layout):
    random = np.random.default_rng(list(LAYOUTS).index(layout))
    for dtype, diagonal in itertools.product(DTYPES, ("never", "strict", "always")):
        # One is larger than the blocks in which an array is read.
        shape = (150, 170) if dtype == "uint8" else tuple(random.integers(2, 24, 2))
        plain = random_costs(random, dtype, shape)
        costs = LAYOUTS[layout](plain)
        costs.flags.writeable = False
        goal = shape[0] - 1, shape[1] - 1
        level = carom.from_costs(costs, start=(0, 0), goal=goal, diagonal=diagonal)
        expected = scipy_field(plain, [(0, 0)], diagonal)
        np.testing.assert_allclose(carom.distance_field(level), expected, rtol=1e-12)
        np.testing.assert_array_equal(level.to_costs(), np.where(np.isinf(plain), 0, plain))
        result = carom.solve(level)
        assert (result.cost if result else -1) == pytest.approx(expected[goal], rel=1e-12)
        if result:
            assert cost_of(plain, result.cells) == pytest.approx(result.cost, rel=1e-12)
            assert carom.replay(level, result.route).cost == result.cost


@pytest.mark.parametrize("diagonal", ["never", "strict", "always"])
def test_a_flow_field_leads_every_cell_to_its_nearest_source(diagonal):
    costs = random_costs(np.random.default_rng(1), "float64", (20, 30))
    sources = [(0, 0), (19, 29)]
    field = carom.distance_field(
        carom.from_costs(costs, diagonal=diagonal), sources=sources, radius=400, flow=True
    )
    expected = scipy_field(costs, sources, diagonal, toward=True)
    np.testing.assert_allclose(field.values, np.where(expected > 400, -1, expected), rtol=1e-12)
    for at in np.argwhere(field.values >= 0):
        path = field.path(at)
        assert tuple(path[-1]) in sources
        assert cost_of(costs, path) == pytest.approx(field.values[tuple(at)], rel=1e-12)
    assert not field.steps[field.values <= 0].any()
    assert field.next((0, 0)) == (0, 0)
    assert field.next(np.argwhere(field.values < 0)[0]) is None
    assert "Next step" in field.to_svg()
    assert np.array_equal(pickle.loads(pickle.dumps(field)).steps, field.steps)


def test_several_goals():
    costs = np.array([[5, 1, 1, 1, 1]])
    goals = np.array([(0, 0), (0, 4)])
    assert carom.solve(carom.from_costs(costs, (0, 1), goals)).route == "RRR"
    assert carom.solve(carom.from_costs(costs).replace(start=(0, 1), goal=goals)).route == "RRR"
    assert carom.solve(carom.from_array(costs * 0, (0, 1), goals, rules="walk")).route == "L"
    result = carom.Solver(carom.from_costs(costs)).solve((0, 1), {(0, 0), (0, 4)})
    assert (result.cost, len(result.level.goals)) == (3, 2)
    with pytest.raises(carom.Error, match="empty"):
        carom.from_costs(costs, (0, 1), [])


def test_a_solver_follows_changes_and_old_results_keep_their_board():
    random = np.random.default_rng(2)
    costs = np.ones((6, 7))
    solver = carom.Solver(carom.from_array(costs == 0), rules="walk")
    history = []
    for _ in range(600):  # More than the solver keeps before it copies the board afresh.
        at = random.integers(1, 5), random.integers(7)
        costs[at] = random.choice([0, 1, 2.5, 300])
        solver.set_cost(at, costs[at])
        history.append((costs.copy(), solver.solve((0, 0), (5, 6))))
    for then, result in history[5::20]:
        assert (result.cost if result else -1) == scipy_field(then, [(0, 0)], "never")[5, 6]
        assert not result or cost_of(then, result.cells) == result.cost
        assert np.array_equal(result.level.to_costs(), then)
    assert np.array_equal(pickle.loads(pickle.dumps(solver)).level.to_costs(), costs)
    assert np.array_equal(solver.distance_field((0, 0)), scipy_field(costs, [(0, 0)], "never"))


def test_threads_share_a_solver_that_changes():
    solver = carom.Solver(carom.from_costs(np.ones((1, 40))))
    seen = []

    def work(col):
        for _ in range(100):
            solver.set_cost((0, col), 2)
            seen.append(solver.solve((0, col - 1), (0, col)).cost)
            solver.set_cost((0, col), 1)

    threads = [threading.Thread(target=work, args=(col,)) for col in (5, 15, 25)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == [2] * 300


def test_a_wall_on_the_old_start_does_not_trouble_a_solver():
    solver = carom.Solver(carom.parse("S..G"), rules="walk")
    solver.set_tile((0, 0), "wall")
    assert solver.solve((0, 1), (0, 2)).level.to_array().tolist() == [[1, 0, 0, 0]]
    with pytest.raises(carom.Error, match="no tile 'door'"):
        solver.set_tile((0, 0), "door")


def test_straight():
    level = carom.from_array(np.zeros((4, 4)), (0, 0), (3, 3), rules="walk")
    assert carom.solve(level, straight=True).route in ("DRDRDR", "RDRDRD")


@pytest.mark.parametrize(
    ("costs", "keywords", "words"),
    [
        ([[1, 1], [-1, 1]], {}, r"cost at \[1, 0\] is -1"),
        ([[1, np.nan]], {}, r"cost at \[0, 1\] is NaN"),
        ([[1, np.finfo(float).max]], {}, r"\[0, 1\].*at most 1e\+290"),
        ([[1, 0]], {"start": (0, 1)}, r"start at \[0, 1\] is on a wall"),
        ([[1, np.inf]], {"goal": [(0, 0), (0, 1)]}, r"goal at \[0, 1\] is on a wall"),
        ([[1, 2]], {"rules": "dig"}, "costs cannot go with the rules dig"),
        (np.ma.masked_equal([[1, 2]], 2), {}, r"costs.filled\(0\)"),
    ],
)
def test_bad_input_is_refused_with_its_cell(costs, keywords, words):
    with pytest.raises(carom.Error, match=words):
        carom.from_costs(costs, **keywords)


def test_a_level_with_costs_pickles():
    level = carom.from_costs([[0.1, 0], [3, 1e-300]], (0, 0), (1, 1), diagonal="always")
    assert pickle.loads(pickle.dumps(level)) == level
    assert level.settings["minimize"] == "cost"
