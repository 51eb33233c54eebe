"""Fixtures for the tests of the Python package."""

import json
import subprocess
from pathlib import Path

import carom
import hypothesis
import loopback
import pytest

ROOT = Path(__file__).resolve().parents[2]

hypothesis.settings.register_profile(
    "carom",
    deadline=None,
    database=None,
    derandomize=True,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("carom")
hypothesis.configuration.set_hypothesis_home_dir(ROOT / "build/hypothesis")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def command():
    """What the carom command writes with --json, on one thread so that its routes are fixed."""

    def run(*arguments):
        line = [ROOT / "build/release/carom", *map(str, arguments), "--json", "--threads=1"]
        return subprocess.run(line, capture_output=True, check=False).stdout.decode()

    return run


@pytest.fixture(scope="session")
def endless():
    """A level whose search outlasts any test: eight pieces, and a goal in the open."""
    grid = [["."] * 40 for _ in range(40)]
    for row in range(1, 40, 3):
        grid[row][row * 17 % 40] = "#"
    return carom.parse(
        json.dumps(
            {
                "name": "endless",
                "rules": "curling",
                "edge": "wall",
                "arrive": "stop",
                "grid": ["".join(row) for row in grid],
                "pieces": {name: [0, 2 * col] for col, name in enumerate("abcdefgh")},
                "goals": [{"at": [20, 20], "piece": "a"}],
            }
        )
    )


@pytest.fixture(scope="module")
def cluster_client(tmp_path_factory):
    """Its threads end with the module, so they disturb no other test."""
    with loopback.connected(tmp_path_factory.mktemp("cluster"), workers=2) as connected:
        yield connected


@pytest.fixture
def client(cluster_client):
    """Of two worker processes, which each test finds and leaves alive and idle."""
    yield cluster_client
    loopback.wait_until_idle(cluster_client, workers=2)
