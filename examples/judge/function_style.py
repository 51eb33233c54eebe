"""A solution to programmers-169199, wrapped so that Carom can test it.

carom judge programmers-169199 --test -- python3 examples/judge/function_style.py
"""

import json
import re
import sys
from collections import deque
from typing import Any


def solution(board: list[str]) -> int:
    rows, cols = len(board), len(board[0])
    start = divmod("".join(board).index("R"), cols)
    moves = {start: 0}
    queue = deque([start])
    while queue:
        at = queue.popleft()
        if board[at[0]][at[1]] == "G":
            return moves[at]
        for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            r, c = at
            while 0 <= r + dr < rows and 0 <= c + dc < cols and board[r + dr][c + dc] != "D":
                r, c = r + dr, c + dc
            if (r, c) not in moves:
                moves[r, c] = moves[at] + 1
                queue.append((r, c))
    return -1


# The wrapper, the same for every function-style problem. For LeetCode, call the method instead,
# as in Solution().shortestPath(*read_arguments()).
def read_arguments() -> list[Any]:
    return list(json.loads("[" + re.sub(r"\w+ =", "", sys.stdin.read()) + "]"))


if __name__ == "__main__":
    print(solution(*read_arguments()))
