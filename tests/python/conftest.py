"""Fixtures for the tests of the Python package."""

import json
import subprocess
from pathlib import Path

import carom
import hypothesis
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
    """What the carom command writes with --json."""

    def run(*arguments):
        line = [ROOT / "build/release/carom", *map(str, arguments), "--json"]
        return subprocess.run(line, capture_output=True, check=False, timeout=300).stdout.decode()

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


@pytest.fixture(scope="session")
def client():
    """Two worker processes on loopback. One that dies is started again."""
    import dask
    import distributed

    patient = {
        "distributed.comm.timeouts.connect": "120s",
        # LocalCluster gives up on a worker that is absent this long after any death of its own.
        "distributed.deploy.lost-worker-timeout": "1h",
        "distributed.scheduler.allowed-failures": 1,
        "distributed.worker.profile.enabled": False,
    }
    with (
        dask.config.set(patient),
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        distributed.Client(cluster) as connected,
    ):
        yield connected
