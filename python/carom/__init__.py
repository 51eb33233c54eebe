"""Carom: an exact solver and level-design tool for grid puzzles.

A cell is ``(row, col)``, from 0 at the top left, as in NumPy.

>>> import carom
>>> level = carom.from_array([[0, 1, 0], [0, 1, 0]], start=(0, 0), goal=(0, 2))
>>> result = carom.solve(level, rules="dig")
>>> result.breaks, result.route
(1, 'RR')
"""

from . import _core
from ._arguments import Settings
from ._arrays import from_array, from_costs
from ._building import Tile, from_grid
from ._control import Progress
from ._design import analyze, analyze_pack, connect, repair
from ._errors import Error, InputWarning
from ._fields import FlowField, distance_field
from ._generating import campaign, generate
from ._level import Level, load, load_pack, parse
from ._packs import Query, deal, load_scenario, save_edited, save_pack
from ._playing import Event, MoveResult, Playthrough
from ._results import (
    Analysis,
    Connection,
    Continuation,
    LimitError,
    Repair,
    Replay,
    Result,
    Solutions,
    WrongTurn,
)
from ._solver import Solver
from ._solving import replay, solve, solve_all, solve_each
from ._table import Table, table

__version__: str = _core.version

__all__ = [
    "Analysis",
    "Connection",
    "Continuation",
    "Error",
    "Event",
    "FlowField",
    "InputWarning",
    "Level",
    "LimitError",
    "MoveResult",
    "Playthrough",
    "Progress",
    "Query",
    "Repair",
    "Replay",
    "Result",
    "Settings",
    "Solutions",
    "Solver",
    "Table",
    "Tile",
    "WrongTurn",
    "analyze",
    "analyze_pack",
    "campaign",
    "connect",
    "deal",
    "distance_field",
    "from_array",
    "from_costs",
    "from_grid",
    "generate",
    "load",
    "load_pack",
    "load_scenario",
    "parse",
    "repair",
    "replay",
    "save_edited",
    "save_pack",
    "solve",
    "solve_all",
    "solve_each",
    "table",
]

# Pickles name things by their module, and must outlive any rearranging of the private ones.
for _name in __all__:
    globals()[_name].__module__ = __name__
del _name
