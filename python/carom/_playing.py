"""A game in progress.

Annotations are not postponed here, since tools would look their names up in ``carom``.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Cell, Settings, Unpack, text
from ._control import ProgressOption, controlled
from ._errors import Error
from ._level import Level, played_as
from ._pictures import Drawable, Scene
from ._results import Cells, Continuation


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that happens in a move.

    Attributes:
        kind: The piece ``entered`` the cell, ``bumped`` into its tile, ``broke`` its wall,
            ``dropped`` through its goal, ``jumped`` to it by a portal, ``took`` its gem,
            ``switched`` its flag, or ``changed`` it by leaving. A block was ``pushed`` from it,
            ``block_entered`` or ``block_jumped`` to it, or ``filled`` it. More kinds may be added.
        piece: Its name.
        direction: The way that it was heading: ``U``, ``D``, ``L`` or ``R``, or diagonally
            ``7``, ``9``, ``1`` or ``3``.
        at: The cell.
        tile: What the cell holds afterwards, as one of :attr:`Level.tile_names`.
    """

    kind: str
    piece: str
    direction: str
    at: Cell
    tile: str


@dataclass(frozen=True, kw_only=True)
class MoveResult:
    """The answer of :meth:`Playthrough.move`. It is true only if the move was legal.

    Attributes:
        legal: A move that is not legal changes nothing.
        reason: For people: why it is not legal.
        events: In the order that they happen. For a move that is not legal, how far it would get.
        death: It is not legal because a piece would enter a pit, fall off or never stop.
    """

    legal: bool
    reason: str | None = None
    events: tuple[Event, ...] = ()
    death: bool = False

    def __bool__(self) -> bool:
        return self.legal


class Playthrough(Drawable):
    """A game in progress. A move is written as in a route: ``"U"``, or ``"red:U"``.

    ``copy.copy`` gives a game that goes its own way. A pickle holds the level and the route.

    Args:
        level: It needs a start and a goal.
        **settings: As for :func:`solve`.
    """

    def __init__(self, level: Level, **settings: Unpack[Settings]) -> None:
        self._level = played_as(level, settings)
        self._core = _core.Playthrough(self._level._core)

    @property
    def level(self) -> Level:
        """As it was at the start, with the settings of the game."""
        return self._level

    @property
    def won(self) -> bool:
        """Whether the level is won."""
        return self._core.won()

    @property
    def route(self) -> str:
        """The moves so far."""
        return self._core.route()

    @property
    def moves(self) -> int:
        """How many moves have been made."""
        return self._core.moves()

    @property
    def distance(self) -> int:
        """The cells travelled so far, by all pieces together."""
        return self._core.distance()

    @property
    def broken(self) -> Cells:
        """The walls broken so far, in the order that they broke."""
        return self._core.broken()

    @property
    def pieces(self) -> dict[str, Cell]:
        """Where each piece stands, by name. One that has dropped stays on its hole."""
        return dict(zip(self._level.pieces, self._core.pieces(), strict=True))

    @property
    def gone(self) -> tuple[str, ...]:
        """The pieces that have dropped through a goal, under ``tilt``."""
        return tuple(name for at, name in enumerate(self._level.pieces) if self._core.is_gone(at))

    @property
    def blocks(self) -> Cells:
        """Where the blocks are, in reading order."""
        return self._core.blocks()

    @property
    def pushes(self) -> int:
        """The moves so far in which a block moved."""
        return self._core.pushes()

    @property
    def cost(self) -> float:
        """The cost of the moves so far, where the level has costs or diagonals."""
        return self._core.cost()

    @property
    def flags(self) -> frozenset[str]:
        """The names of the keys and switches that are on."""
        return frozenset(self._core.flags())

    def to_array(self) -> NDArray[np.uint8]:
        """Return the tiles as play has left them, numbered as in :meth:`Level.to_array`."""
        return self._core.tiles()

    def legal_moves(self) -> list[str]:
        """Return the moves that are allowed. There are none after a win or at ``max_moves``."""
        return self._core.legal_moves()

    def move(self, move: str) -> MoveResult:
        """Make the move if it is legal, and say what happened.

        Raises:
            Error: If the text is not one move of this level's pieces.
        """
        legal, death, reason, events = self._core.move(text("move", move))
        happened = tuple(Event(**fields) for fields in events)
        return MoveResult(legal=legal, reason=reason or None, events=happened, death=death)

    def undo(self) -> bool:
        """Take back the last move. Return whether there was one."""
        return self._core.undo()

    def solve(
        self,
        *,
        count_only: bool = False,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        threads: int = 1,
        progress: ProgressOption = False,
    ) -> Continuation:
        """Find the best way on from here, within what is left of ``max_moves`` and ``max_breaks``.

        The game stays as it is. The cost and the keywords are those of :func:`carom.solve`.
        """
        with controlled(time_limit, memory_limit, threads, progress) as control:
            fields = _core.solve_onward(control, self._core, bool(count_only))
        return Continuation(level=self._level, **fields)

    def _scene(self) -> Scene:
        caption = f"{'won' if self.won else 'in play'}, moves: {self.moves}"
        return self._level._core, {"route": self.route, "caption": caption}

    def __copy__(self) -> "Playthrough":
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__, _core=self._core.copy())
        return other

    def __getstate__(self) -> dict[str, Any]:
        return {"level": self._level, "route": self.route}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Playthrough.__init__(self, state["level"])
        route = state["route"]
        for move in route.split() if ":" in route else route:
            if not (made := self.move(move)):
                raise Error(f"the pickled game has a move that is not allowed: {made.reason}")

    def __repr__(self) -> str:
        return f"<carom.Playthrough of {self._level!r}, moves={self.moves}, won={self.won}>"
