import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    build = Path(__file__).resolve().parents[2] / "build/release"
    subprocess.run(["cmake", "--install", build, "--prefix", folder / "first"], check=True)
    # A package must work wherever it is moved.
    return (folder / "first").rename(folder / "moved")
