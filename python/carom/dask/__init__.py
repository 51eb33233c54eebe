"""Solves, analyzes, tables and generates packs on a Dask cluster. It needs ``carom[dask]``.

The calling process reads the input and writes the output, so workers need no shared files. The
output has the rows that the ``carom`` command gives with ``--json``, in the same order.
"""

try:
    import distributed  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "carom.dask needs Dask; in Carom's source folder, run: pip install '.[dask]'",
        name=error.name,
    ) from error

from ._generating import generate
from ._solving import analyze, solve, table

__all__ = ["analyze", "generate", "solve", "table"]
