"""Runs the examples of the docs: sessions as doctests, and programs as they are."""

import doctest
import re
import shutil

import carom
import pytest


@pytest.fixture(autouse=True)
def _beside_the_examples(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def run_examples(page, names):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    blocks = re.findall(r"^```(pycon|python)\n(.*?)^```", page.read_text(), re.M | re.S)
    for kind, source in blocks:
        if kind == "python":
            exec(source, names)
        else:
            session = doctest.DocTestParser().get_doctest(source, names, page.name, None, 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs
    return len(blocks)


def test_the_python_page(root):
    assert run_examples(root / "docs/python.md", {}) > 5


def test_the_terrain_page(root, tmp_path):
    assert run_examples(root / "docs/terrain.md", {}) > 4
    for name in "route", "flow":
        drawn = (tmp_path / f"{name}.svg").read_text()
        assert drawn == (root / f"docs/images/terrain-{name}.svg").read_text()


def test_the_readme(root):
    if not (root / "README.md").exists() or not run_examples(root / "README.md", {}):
        pytest.skip("the README has no example in Python")


def test_the_dask_page(root, client, monkeypatch):
    # The test's cluster stands in for the one at the page's address.
    monkeypatch.setattr("dask.distributed.Client", lambda _address: client)
    assert run_examples(root / "docs/dask.md", {}) > 2


def test_the_package_docstring():
    assert doctest.testmod(carom) == (0, 6)


def test_the_page_names_every_public_name(root):
    page = (root / "docs/python.md").read_text()
    assert [name for name in carom.__all__ if not re.search(rf"\b{name}\b", page)] == []


def test_no_page_installs_from_an_index(root):
    for page in [*root.glob("*.md"), *root.glob("docs/**/*.md")]:
        assert not re.search(
            r"pip install ['\"]?carom(\[\w+\])?['\"]?\s*($|`)", page.read_text(), re.M
        )
