"""The scripts' set-up, against stand-ins for the package tools."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def machine(tmp_path):
    """Runs scripts/run in a bare checkout, with only these commands and a few basic ones."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in ("bash", "dirname", "mkdir", "env"):
        (tools / name).symlink_to(shutil.which(name))

    def run(**commands):
        for name, body in commands.items():
            tool = tools / name.replace("_", "-")
            tool.write_text(f"#!/bin/sh\n{body}\n")
            tool.chmod(0o755)
        return subprocess.run(
            [tmp_path / "scripts/run", "--version"],
            env={"PATH": str(tools)},
            capture_output=True,
            text=True,
            check=False,
        )

    return run


DEBIAN = {
    "dpkg_query": 'shift 3; for p; do [ "$p" = libhwy-dev ] || echo "installed $p"; done',
    "apt_get": 'echo chatter; echo "apt-get $*" >&2',
}


@pytest.mark.parametrize(("user", "uses_sudo"), [(0, False), (1000, True)])
def test_it_installs_only_what_is_missing(machine, user, uses_sudo):
    done = machine(**DEBIAN, id=f"echo {user}", sudo='echo "through sudo" >&2; "$@"')
    assert done.stdout == ""
    assert "carom: installing libhwy-dev\n" in done.stderr
    assert "--no-install-recommends libhwy-dev\n" in done.stderr
    assert ("through sudo" in done.stderr) == uses_sudo


def test_without_sudo_it_says_what_root_must_do(machine):
    done = machine(**DEBIAN, id="echo 1000")
    assert done.returncode == 2
    assert "apt-get install libhwy-dev" in done.stderr


def test_on_another_system_it_names_what_is_missing(machine):
    done = machine(cmake="true")
    assert (done.returncode, done.stdout) == (2, "")
    assert "missing: ninja a C++20 compiler" in done.stderr
