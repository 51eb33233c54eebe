"""Tables of hints, as arrays."""

import dataclasses
import json
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Settings, Unpack
from ._control import ProgressOption, controlled
from ._level import Level, played_as
from ._results import LimitError


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """The answer of :func:`table`: a row for each position, the start first.

    Attributes:
        status: ``solved``, or ``unsolvable`` if every position is a trap.
        columns: The moves that the columns of ``next`` and ``best`` stand for, such as ``"U"``.
        pieces: Of shape ``(positions, pieces, 2)``: where each piece stands.
        moves: The fewest moves left to win, or -1 in a trap.
        next: The position that each move leads to, or -1 if it is not legal.
        states: For each position, whatever else play has changed, under the keys of the command's
            JSON. It is empty if play changes nothing else.
        level: What was tabled, with the settings of the call.
    """

    status: Literal["solved", "unsolvable"]
    columns: tuple[str, ...]
    pieces: NDArray[np.int32]
    moves: NDArray[np.int32]
    next: NDArray[np.int32]
    states: tuple[Mapping[str, Any], ...]
    level: Level

    @property
    def best(self) -> NDArray[np.bool_]:
        """Whether each move lowers ``moves``. It has the shape of ``next``."""
        left = self.moves[:, None]
        lowers: NDArray[np.bool_] = (self.next >= 0) & (self.moves[self.next] == left - 1)
        return lowers & (left > 0)

    def __len__(self) -> int:
        return len(self.moves)


def table(
    level: Level,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> Table:
    """List every position that play can reach, with its moves left and where each move leads.

    The keywords mean what they do in :func:`solve`.

    Raises:
        LimitError: If a limit comes first.
    """
    level = played_as(level, settings)
    with controlled(time_limit, memory_limit, 1, progress) as control:
        found = _core.table(control, level._core)
    if found["status"] == "limit":
        raise LimitError(found["reason"])
    return Table(
        status=found["status"],
        columns=found["columns"],
        pieces=found["pieces"].reshape(len(found["moves"]), -1, 2),
        moves=found["moves"].ravel(),
        next=found["next"],
        states=tuple(map(json.loads, found["states"])),
        level=level,
    )
