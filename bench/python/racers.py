"""Each library, set up as its own documentation advises.

A racer takes a bool array of walls, builds what its library needs, and returns a function from a
start and a goal to the route's cells, or to None if there is no route. Where a library offers more
than one way, each races.
"""

import numpy as np

# For libraries that cannot give a step the cost 0. It outweighs any detour on these boards, and the
# sums stay exact in float32.
WALL_COST = 4096


def _or_none(path):
    return path if path is not None and len(path) else None


def with_carom(walls, rules):
    import carom

    return lambda start, goal: carom.solve(carom.from_array(walls, start, goal, rules=rules)).cells


def with_carom_solver(walls, rules):
    import carom

    solver = carom.Solver(carom.from_array(walls), rules=rules)

    def route(start, goal):
        result = solver.solve(start, goal)
        return result.cells if result else None

    return route


def with_dijkstra3d(walls, rules, **how):
    import dijkstra3d

    costs = walls if rules == "dig" else np.where(walls, np.float32(np.inf), np.float32(1))
    field = np.asfortranarray(costs, dtype=np.uint8 if rules == "dig" else np.float32)
    return lambda start, goal: _or_none(
        dijkstra3d.dijkstra(field, start, goal, connectivity=4, **how)
    )


def with_dijkstra3d_binary(walls, _rules):
    import dijkstra3d

    floor = np.asfortranarray(~walls)
    return lambda start, goal: _or_none(
        dijkstra3d.binary_dijkstra(floor, start, goal, connectivity=4, euclidean_metric=False)
    )


def with_pyastar2d(walls, rules):
    import pyastar2d

    weights = np.where(walls, np.float32(WALL_COST if rules == "dig" else np.inf), np.float32(1))
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal, allow_diagonal=False)


def with_scikit_image(walls, rules):
    from skimage.graph import MCP

    search = MCP(walls * 1.0 if rules == "dig" else np.where(walls, -1.0, 1), fully_connected=False)

    def route(start, goal):
        costs, _ = search.find_costs([start], [goal])
        return search.traceback(goal) if np.isfinite(costs[goal]) else None

    return route


def with_scipy(walls, rules):
    from scipy.sparse import csgraph, csr_array

    cols = walls.shape[1]
    cell = np.arange(walls.size, dtype=np.int32).reshape(walls.shape)
    padded = np.pad(cell if rules == "dig" else np.where(walls, -1, cell), 1, constant_values=-1)
    sides = padded[:-2, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:], padded[2:, 1:-1]
    beside = np.stack(sides, axis=-1).reshape(-1, 4)
    is_open = beside >= 0
    targets = beside[is_open]
    firsts = np.concatenate(([0], is_open.sum(axis=1).cumsum())).astype(np.int32)
    graph = csr_array((walls.ravel()[targets] * 1.0, targets, firsts), (walls.size, walls.size))

    def route(start, goal):
        if rules == "dig":
            _, before = csgraph.dijkstra(graph, indices=cell[start], return_predecessors=True)
        else:
            _, before = csgraph.breadth_first_order(graph, cell[start])
        path = [cell[goal]]
        while (earlier := before[path[-1]]) >= 0:
            path.append(earlier)
        return np.column_stack(np.divmod(path[::-1], cols)) if path[-1] == cell[start] else None

    return route


def _tcod_costs(walls, rules):
    return np.where(walls, np.int16(WALL_COST if rules == "dig" else 0), np.int16(1))


def with_tcod(walls, rules):
    import tcod.path

    graph = tcod.path.SimpleGraph(cost=_tcod_costs(walls, rules), cardinal=1, diagonal=0)

    def route(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        path = finder.path_to(goal)
        return path if tuple(path[0]) == start else None

    return route


def with_tcod_astar(walls, rules):
    import tcod.path

    finder = tcod.path.AStar(_tcod_costs(walls, rules), diagonal=0)

    def route(start, goal):
        steps = finder.get_path(*start, *goal)
        return [start, *steps] if steps or start == goal else None

    return route


def _dijkstra3d(**how):
    return lambda walls, rules: with_dijkstra3d(walls, rules, **how)


_BOTH_WAYS = {"": _dijkstra3d(), "bidirectional": _dijkstra3d(bidirectional=True)}
_OTHERS = {
    "pyastar2d": {"": with_pyastar2d},
    "scikit-image": {"": with_scikit_image},
    "SciPy": {"": with_scipy},
    "tcod": {"": with_tcod},
}

# By rules, library and way.
RACERS = {
    "dig": {"Carom": {"": with_carom}, "dijkstra3d": _BOTH_WAYS, **_OTHERS},
    "walk": {
        "Carom": {"": with_carom_solver},
        "dijkstra3d": {
            **_BOTH_WAYS,
            "compass": _dijkstra3d(compass=True),
            "binary": with_dijkstra3d_binary,
        },
        **_OTHERS,
        "tcod": {"": with_tcod, "A*": with_tcod_astar},
    },
}
