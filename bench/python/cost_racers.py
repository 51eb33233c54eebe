"""Each library on an array of costs, with no walls, from one corner to the other.

A racer takes the array and whether diagonal steps are allowed, and returns the route's cells.

A diagonal step costs the square root of 2 times the cell entered in Carom and SciPy, and 99/70
times in tcod's Pathfinder. dijkstra3d and pyastar2d charge it as a straight step, and scikit-image
takes the mean of the two cells. Each still searches the same cells, so all are timed.
"""

import math

import numpy as np

# Those whose diagonal routes need not be the best by Carom's measure.
OTHER_DIAGONALS = {"dijkstra3d", "pyastar2d", "scikit-image", "tcod"}


def _corner(costs):
    return costs.shape[0] - 1, costs.shape[1] - 1


def with_carom(costs, diagonals):
    import carom

    diagonal = "always" if diagonals else "never"
    return carom.solve(carom.from_costs(costs, (0, 0), _corner(costs), diagonal=diagonal)).cells


def _with_dijkstra3d(**how):
    def route(costs, diagonals):
        import dijkstra3d

        # It wants Fortran order, which the transpose has with no copy.
        field = costs.T if costs.dtype == np.uint8 else costs.T.astype(np.float32, order="F")
        connectivity = 8 if diagonals else 4
        cells = dijkstra3d.dijkstra(field, (0, 0), _corner(field), connectivity=connectivity, **how)
        return cells[:, 1::-1]

    return route


def with_pyastar2d(costs, diagonals):
    import pyastar2d

    weights = costs.astype(np.float32)
    return pyastar2d.astar_path(weights, (0, 0), _corner(costs), allow_diagonal=diagonals)


def with_scikit_image(costs, diagonals):
    from skimage.graph import route_through_array

    return route_through_array(
        costs, (0, 0), _corner(costs), fully_connected=diagonals, geometric=diagonals
    )[0]


def with_scipy(costs, diagonals):
    from scipy.sparse import csgraph, csr_array

    rows, cols = costs.shape
    padded = np.pad(
        np.arange(costs.size, dtype=np.int32).reshape(rows, cols), 1, constant_values=-1
    )
    steps = [
        (r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if (r or c) and (diagonals or not r * c)
    ]
    sides = [padded[1 + r : 1 + r + rows, 1 + c : 1 + c + cols] for r, c in steps]
    beside = np.stack(sides, axis=-1).reshape(costs.size, -1)
    inside = beside >= 0
    weights = (costs.ravel()[beside] * np.array([math.hypot(*step) for step in steps]))[inside]
    firsts = np.concatenate(([0], inside.sum(axis=1).cumsum())).astype(np.int32)
    graph = csr_array((weights, beside[inside], firsts), (costs.size, costs.size))
    _, before = csgraph.dijkstra(graph, indices=0, return_predecessors=True)
    path = [costs.size - 1]
    while path[-1] != 0:
        path.append(before[path[-1]])
    return np.column_stack(np.divmod(path[::-1], cols))


def with_tcod(costs, diagonals):
    import tcod.path

    if costs.dtype != np.uint8:  # Only its older search takes fractions.
        finder = tcod.path.AStar(costs.astype(np.float32), diagonal=math.sqrt(2) * diagonals)
        return [(0, 0), *finder.get_path(0, 0, *_corner(costs))]
    weights = {"cardinal": 70, "diagonal": 99} if diagonals else {"cardinal": 1, "diagonal": 0}
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, **weights))
    finder.add_root((0, 0))
    return finder.path_to(_corner(costs))


# By library and way.
COST_RACERS = {
    "Carom": {"": with_carom},
    "dijkstra3d": {"": _with_dijkstra3d(), "bidirectional": _with_dijkstra3d(bidirectional=True)},
    "pyastar2d": {"": with_pyastar2d},
    "scikit-image": {"": with_scikit_image},
    "SciPy": {"": with_scipy},
    "tcod": {"": with_tcod},
}
