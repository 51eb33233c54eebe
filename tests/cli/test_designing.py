"""The design pages show real output. UPDATE_DOCS=1 rewrites it."""

import os
import re
import shutil
import subprocess

import pytest

SESSION = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["designing.md", "analyze.md", "repair.md"])
def test_page_shows_real_output(page, root, binary, tmp_path):
    (tmp_path / "examples").mkdir()
    shutil.copy(root / "examples/broken.txt", tmp_path / "examples")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/carom").symlink_to(binary)
    environment = os.environ | {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def transcript(command):
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            timeout=300,
            check=False,
        )
        assert done.returncode in (0, 1), done.stderr
        return f"$ {command}\n{done.stdout.decode()}"

    def replay(session):
        return "".join(map(transcript, re.findall(r"^\$ (.*)", session[0], re.MULTILINE)))

    file = root / "docs" / page
    written = file.read_text(encoding="utf-8")
    actual, sessions = SESSION.subn(replay, written)
    assert sessions > 0
    if os.environ.get("UPDATE_DOCS"):
        file.write_text(actual, encoding="utf-8")
    else:
        assert written == actual
