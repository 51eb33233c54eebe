"""Builds a level from rows of characters and Python's own values."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from ._arguments import CellLike, Settings, Unpack, cell, overrides, several, text
from ._errors import Error
from ._level import Level, parse

Entry: TypeAlias = Literal["open", "solid", "pit"]


class Tile(TypedDict, total=False):
    """What a tile of a level's own does. The keys are those of ``tiles`` in a JSON level."""

    enter: Entry | Mapping[Literal["U", "D", "L", "R"], Entry]
    stop: bool
    turn: Literal["U", "D", "L", "R", "/", "\\"]
    after: str
    gem: bool
    key: str
    switch: str
    door: str
    portal: str
    blocks: Literal["solid", "fill"]
    cost: float


def from_grid(
    rows: Iterable[str],
    *,
    tiles: Mapping[str, Tile] | None = None,
    pieces: Mapping[str, CellLike] | None = None,
    goals: Iterable[tuple[CellLike, str | Sequence[str]]] = (),
    blocks: Iterable[CellLike] = (),
    targets: Iterable[CellLike] = (),
    name: str = "",
    **settings: Unpack[Settings],
) -> Level:
    """Make a level with any of the mechanics.

    >>> level = from_grid(["Sa.", "..A", "#.G"], tiles={"a": {"key": "red"}, "A": {"door": "red"}})
    >>> level.shape
    (3, 3)

    Args:
        rows: A character for each cell: ``. # X _ O ^ v < > * $ S G``, or a key of ``tiles``.
        tiles: The level's own tiles, by their characters.
        pieces: Where each piece starts, by name, besides any ``S``.
        goals: Each as its cell, and the name or names of the pieces that it is for, or ``"any"``.
        blocks: Besides any ``$``.
        targets: The cells that must each hold a block.
        name: What results call it.
        **settings: The level's own, such as ``rules`` or ``win``.

    Raises:
        Error: With the cause, if that is no level.
    """
    overrides(settings)
    level = {
        "carom": 2,
        "name": text("name", name),
        "grid": [text("a row", row) for row in several("rows", rows)],
        "tiles": tiles or {},
        "pieces": {piece: cell("a piece", at) for piece, at in (pieces or {}).items()},
        "goals": [{"at": cell("a goal", at), "piece": who} for at, who in several("goals", goals)],
        "blocks": [cell("a block", at) for at in several("blocks", blocks)],
        "targets": [cell("a target", at) for at in several("targets", targets)],
        **{key: value for key, value in settings.items() if value is not None},
    }
    try:
        return parse(json.dumps(level, ensure_ascii=False, default=_plain))
    except Error as error:
        raise Error(error.message) from None  # Its place is in a text that the caller never saw.


def _plain(value: object) -> object:
    """NumPy's scalars, and mappings that are no dict."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a level cannot hold a {type(value).__name__}")
