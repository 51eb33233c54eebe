"""The docs show real output. UPDATE_DOCS=1 rewrites it."""

import os
import re
import shutil
import subprocess

import pytest

SESSION = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)


PAGES = [
    "analyze",
    "campaigns",
    "cli",
    "connect",
    "designing",
    "difficulty",
    "generate",
    "judges",
    "ldtk",
    "mechanics",
    "repair",
    "rules",
    "table",
    "terrain",
]


@pytest.mark.parametrize("page", ["README.md"] + [f"docs/{page}.md" for page in PAGES])
def test_page_shows_real_output(page, root, binary, tmp_path):
    shutil.copytree(root / "examples", tmp_path / "examples")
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

    file = root / page
    written = file.read_text(encoding="utf-8")
    actual, sessions = SESSION.subn(replay, written)
    assert sessions > 0
    if os.environ.get("UPDATE_DOCS"):
        file.write_text(actual, encoding="utf-8")
    else:
        assert written == actual


def test_every_link_leads_somewhere(root):
    for page in [root / "README.md", *(root / "docs").rglob("*.md")]:
        for target in re.findall(
            r"\]\((?!https?:|#)([^)# ]+)[)#]", page.read_text(encoding="utf-8")
        ):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
