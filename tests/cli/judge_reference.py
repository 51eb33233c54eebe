"""Plain solutions to all the judge problems, sharing nothing with Carom.

They also assert each judge's limits and promises. As a command: judge_reference.py PROBLEM
"""

import heapq
import json
import sys

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def search(start, successors, won, cap=None):
    """The least cost of a win and its letters, or (-1, "")."""
    best = {start: 0}
    heap = [(0, start, "")]
    while heap:
        cost, state, letters = heapq.heappop(heap)
        if cap is not None and cost > cap:
            break
        if won(state):
            return cost, letters
        if cost > best[state]:
            continue
        for letter, price, after in successors(state):
            if after not in best or cost + price < best[after]:
                best[after] = cost + price
                heapq.heappush(heap, (cost + price, after, letters + letter))
    return -1, ""


def cells_of(rows, height, width, alphabet):
    assert len(rows) == height
    assert all(len(row) == width for row in rows)
    grid = {(r, c): str(cell) for r, row in enumerate(rows) for c, cell in enumerate(row)}
    assert set(grid.values()) <= set(alphabet)
    return grid


def only(grid, mark):
    (at,) = [at for at, cell in grid.items() if cell == mark]
    return at


def check_ring(grid):
    last_row, last_col = max(grid)
    assert all(grid[r, c] == "#" for r, c in grid if r in (0, last_row) or c in (0, last_col))


def ahead(at, step):
    return at[0] + step[0], at[1] + step[1]


def arguments(text):
    for name in ("grid =", "maze =", "k =", "start =", "destination ="):
        text = text.replace(name, "")
    return json.loads(f"[{text}]")


def walk(grid, wall, breaks):
    goal = max(grid)
    assert wall not in (grid[0, 0], grid[goal])
    most_left = {(0, 0): breaks}
    frontier = [((0, 0), breaks)]
    steps = 0
    while frontier:
        reached = []
        for at, left in frontier:
            if at == goal:
                return steps
            for step in STEPS.values():
                to = ahead(at, step)
                if to in grid and (spare := left - (grid[to] == wall)) > most_left.get(to, -1):
                    most_left[to] = spare
                    reached.append((to, spare))
        frontier = reached
        steps += 1
    return -1


def dig(grid, wall):
    goal = max(grid)
    assert wall not in (grid[0, 0], grid[goal])

    def successors(at):
        for step in STEPS.values():
            if (to := ahead(at, step)) in grid:
                yield "", grid[to] == wall, to

    return search((0, 0), successors, lambda at: at == goal)[0]


def roll(grid, wall, at, step, others=()):
    """The cells of a slide, from its first to its last."""
    path = [at]
    while grid.get(to := ahead(path[-1], step), wall) != wall and to not in others:
        path.append(to)
    return path


def slide(grid, wall, start, goal, by_distance=False):
    assert start != goal
    assert wall not in (grid[start], grid[goal])

    def successors(at):
        for step in STEPS.values():
            path = roll(grid, wall, at, step)
            yield "", len(path) - 1 if by_distance else 1, path[-1]

    return search(start, successors, lambda at: at == goal)[0]


def baekjoon_walk(problem, text):
    header, *rows = text.splitlines()
    height, width, *rest = map(int, header.split())
    grid = cells_of(rows, height, width, "01")
    if problem == "boj-2178":
        assert 2 <= min(height, width) <= max(height, width) <= 100
        steps = walk(grid, "0", 0)
        assert steps > 0
    else:
        (breaks,) = rest if problem == "boj-14442" else [1, *rest]
        assert max(height, width) <= 1000
        assert 1 <= breaks <= 10
        steps = walk(grid, "1", breaks)
    return steps + 1 if steps >= 0 else -1


def baekjoon_dig(problem, text):
    header, *rows = text.splitlines()
    if problem == "boj-2665":
        assert 1 <= int(header) <= 50
        return dig(cells_of(rows, int(header), int(header), "01"), "0")
    width, height = map(int, header.split())
    assert max(height, width) <= 100
    return dig(cells_of(rows, height, width, "01"), "1")


def leetcode(problem, text):
    rows, *rest = arguments(text)
    grid = cells_of(rows, len(rows), len(rows[0]), "01")
    longest = max(len(rows), len(rows[0]))
    if problem == "leetcode-1293":
        assert longest <= 40
        assert 1 <= rest[0] <= len(grid)
        return walk(grid, "1", *rest)
    if problem == "leetcode-2290":
        assert 2 <= len(grid) <= 100_000
        return dig(grid, "1")
    assert longest <= 100
    distance = slide(grid, "1", *map(tuple, rest), by_distance=True)
    return distance if problem == "leetcode-505" else str(distance >= 0).lower()


def ricochet_robot(_, text):
    (rows,) = arguments(text)
    assert all(3 <= side <= 100 for side in (len(rows), len(rows[0])))
    grid = cells_of(rows, len(rows), len(rows[0]), ".DRG")
    return slide(grid, "D", only(grid, "R"), only(grid, "G"))


def ice_floor(_, text):
    header, *rows = text.splitlines()
    assert all(3 <= int(side) <= 200 for side in header.split())
    grid = cells_of(rows, *map(int, header.split()), ".#")
    check_ring(grid)
    assert grid[1, 1] == "."
    touched = set()

    def successors(at):
        for step in STEPS.values():
            path = roll(grid, "#", at, step)
            touched.update(path)
            yield "", 0, path[-1]

    search((1, 1), successors, lambda _: False)
    return len(touched)


def ricochet_robots(_, text):
    header, *rows = text.splitlines()
    count, width, height, limit = map(int, header.split())
    assert 1 <= count <= 4
    assert all(1 <= number <= 10 for number in (width, height, limit))
    grid = cells_of(rows, height, width, ".WX" + "1234"[:count])
    target = only(grid, "X")

    def successors(robots):
        for index, at in enumerate(robots):
            for step in STEPS.values():
                after = list(robots)
                after[index] = roll(grid, "W", at, step, robots)[-1]
                yield "", 1, (after[0], *sorted(after[1:]))

    start = tuple(only(grid, name) for name in "1234"[:count])
    moves, _ = search(start, successors, lambda robots: robots[0] == target, limit)
    return moves if moves >= 0 else "NO SOLUTION"


def throws(grid):
    goal = only(grid, "3")

    def successors(state):
        start, gone = state
        for step in STEPS.values():
            at = start
            while (to := ahead(at, step)) in grid:
                if to == goal:
                    yield "", 1, (goal, ())
                    break
                if grid[to] == "1" and to not in gone:
                    if at != start:
                        yield "", 1, (at, tuple(sorted((*gone, to))))
                    break
                at = to

    return search((only(grid, "2"), ()), successors, lambda state: state[0] == goal, cap=10)[0]


def curling(_, text):
    lines = [line.split() for line in text.splitlines()]
    answers = []
    while lines != [["0", "0"]]:
        width, height = map(int, lines[0])
        assert 2 <= width <= 20
        assert 1 <= height <= 20
        answers.append(throws(cells_of(lines[1 : height + 1], height, width, "0123")))
        del lines[: height + 1]
    assert 1 <= len(answers) <= 100
    return "\n".join(map(str, answers))


def tilt(grid, red, blue, step):
    """Moves both marbles a cell at a time. One that has dropped stays on the hole."""

    def nudge(at, other):
        to = ahead(at, step)
        blocked = grid[to] == "#" or (to == other and grid[to] != "O")
        return at if blocked or grid[at] == "O" else to

    before = None
    while before != (red, blue):
        before = red, blue
        red = nudge(red, blue)
        blue = nudge(blue, red)
    return red, blue


def marbles(problem, text):
    header, *rows = text.splitlines()
    assert all(3 <= int(side) <= 10 for side in header.split())
    grid = cells_of(rows, *map(int, header.split()), ".#ORB")
    check_ring(grid)
    hole = only(grid, "O")

    def successors(state):
        for letter, step in STEPS.items():
            red, blue = tilt(grid, *state, step)
            if blue != hole:
                yield letter, 1, (red, blue)

    cap = None if problem == "boj-15653" else 10
    start = only(grid, "R"), only(grid, "B")
    tilts, letters = search(start, successors, lambda state: state[0] == hole, cap)
    if problem == "boj-13459":
        return int(tilts > 0)
    return f"{tilts}\n{letters}" if problem == "boj-15644" and letters else tilts


SOLUTIONS = {
    **dict.fromkeys(("boj-2178", "boj-2206", "boj-14442"), baekjoon_walk),
    **dict.fromkeys(("boj-2665", "boj-1261"), baekjoon_dig),
    **dict.fromkeys(("leetcode-1293", "leetcode-2290", "leetcode-490", "leetcode-505"), leetcode),
    "programmers-169199": ricochet_robot,
    "abc311-d": ice_floor,
    "swerc-2014-robots": ricochet_robots,
    "aoj-1144": curling,
    **dict.fromkeys(("boj-13459", "boj-13460", "boj-15644", "boj-15653"), marbles),
}


def solve(problem, text):
    return f"{SOLUTIONS[problem](problem, text)}\n"


def agrees(problem, text, output):
    """Whether the output is right, with any best route for boj-15644."""
    expected = solve(problem, text)
    if problem != "boj-15644" or expected == "-1\n":
        return output == expected
    count, letters = output.split()
    header, *rows = text.splitlines()
    grid = cells_of(rows, *map(int, header.split()), ".#ORB")
    red, blue = only(grid, "R"), only(grid, "B")
    for letter in letters:
        red, blue = tilt(grid, red, blue, STEPS[letter])
    best = expected.split()[0]
    return count == best == str(len(letters)) and red == only(grid, "O") != blue


if __name__ == "__main__":
    sys.stdout.write(solve(sys.argv[1], sys.stdin.read()))
