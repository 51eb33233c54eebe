"""Checks an installed Carom, with the Python of its own environment."""

import json
import re
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import carom
import numpy as np

ICE = "S..#\n#...\n#..G\n"
CAVE = "S#.#G\n.###.\n"
PREFIX = Path(sys.prefix).resolve()
PACKAGE = Path(carom.__file__).resolve().parent


def command(*arguments, stdin=""):
    return subprocess.check_output([PREFIX / "bin/carom", *arguments], input=stdin, text=True)


def check_package():
    assert PACKAGE.is_relative_to(PREFIX)
    assert (PACKAGE / "py.typed").exists()
    assert (PACKAGE / "_core.pyi").exists()
    assert carom.__version__ == metadata.version("carom")
    assert carom.solve(carom.parse(ICE)).route == "RDR"
    walls = np.array([[0, 1, 0, 1, 0], [0, 1, 1, 1, 0]])
    assert carom.solve(carom.from_array(walls, start=(0, 0), goal=(0, 4)), rules="dig").breaks == 2


def check_command():
    assert carom.__version__ in command("--version")
    assert json.loads(command("solve", "-", "--json", stdin=ICE))["route"] == "RDR"
    assert json.loads(command("solve", "-", "--json", "--rules", "dig", stdin=CAVE))["breaks"] == 2


def check_self_contained():
    """Whatever is loaded from outside the wheel is on every Linux system."""
    everywhere = re.compile(r"lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+)\.so")
    binaries = [*PACKAGE.glob("_core*.so"), *PACKAGE.parent.glob("carom.scripts/*")]
    assert len(binaries) == 2
    for binary in binaries:
        listing = subprocess.check_output(["ldd", binary], text=True)
        for name, path in re.findall(r"(\S+) => (\S+)", listing):
            assert everywhere.match(name) or Path(path).resolve().is_relative_to(PREFIX), listing


def check_dask():
    import loopback
    import pyarrow.parquet
    from carom import dask

    with tempfile.TemporaryDirectory() as folder, loopback.connected(folder, workers=1) as client:
        dask.generate(client, (8, 8), f"{folder}/pack.parquet", moves=6, count=3)
        assert pyarrow.parquet.read_table(f"{folder}/pack.parquet")["moves"].to_pylist() == [6] * 3


if __name__ == "__main__":
    check_package()
    check_command()
    if "--self-contained" in sys.argv:
        check_self_contained()
    if "--dask" in sys.argv:
        check_dask()
