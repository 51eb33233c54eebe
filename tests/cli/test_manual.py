"""Completion in the real shells, and the manual page in the real man."""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess

import pytest


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def type_into(command, setup, line, folder):
    """Presses Tab after `line` in an interactive shell, and returns the words it became."""
    keyboard, terminal = pty.openpty()
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "TERM": "dumb"}
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen(command, cwd=folder, env=env, start_new_session=True, **streams) as shell:
        os.close(terminal)

        def wait_for(pattern):
            seen = b""
            while not (found := re.search(pattern, seen)):
                assert select.select([keyboard], [], [], 60)[0], seen
                seen += os.read(keyboard, 4096)
            return found

        try:
            stub = "carom() { printf '<%s>' \"$@\"; echo do''ne; }"
            os.write(keyboard, f"{setup}; {stub}; PS1=rea''dy\n".encode())
            wait_for(b"ready")
            os.write(keyboard, f"{line}\t\n".encode())
            return re.findall("<(.*?)>", wait_for(rb"(<.*>)done")[1].decode())
        finally:
            shell.kill()
            os.close(keyboard)


def completed(shell, script, line, folder):
    if shell == "bash":
        return type_into(["bash", "--norc", "-i"], f"source {script}", line, folder)
    if shell == "zsh":
        setup = f"fpath=({script.parent} $fpath); autoload compinit; compinit -u -D"
        return type_into(["zsh", "-f", "-i"], setup, line, folder)
    program = f"source {script}; complete -C {shlex.quote(line)}"
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    offers = subprocess.run(
        ["fish", "--no-config", "-c", program],
        cwd=folder,
        env=env,
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()
    words = line.split()[1:]
    offers = [offer.split("\t")[0] for offer in offers if offer.startswith(words[-1])]
    return words[:-1] + offers if len(offers) == 1 else words


@pytest.mark.parametrize(
    "shell", [pytest.param(s, marks=needs(s)) for s in ("bash", "zsh", "fish")]
)
@pytest.mark.parametrize(
    ("line", "last_word"),
    [
        ("carom sol", "solve"),
        ("carom help conv", "convert"),
        ("carom solve --max-b", "--max-breaks"),
        ("carom solve --rules cu", "curling"),
        ("carom solve --rules=cu", "--rules=curling"),
        ("carom solve --json --rules dig a.txt ca", "cave one.txt"),
        ("carom solve --max-moves ca", "ca"),
        ("carom convert a.txt -o ca", "cave one.txt"),
        ("carom completion z", "zsh"),
    ],
)
def test_tab_completes(carom, tmp_path, shell, line, last_word):
    (tmp_path / "cave one.txt").touch()
    script = tmp_path / "scripts/_carom"
    script.parent.mkdir()
    script.write_text(carom("completion", shell).out)
    words = completed(shell, script, line, tmp_path)
    assert words[:-1] == line.split()[1:-1]
    assert words[-1].removesuffix("=") == last_word


def test_an_unknown_shell_is_refused(carom):
    run = carom("completion", "csh")
    assert (run.code, run.out) == (2, "")
    assert "bash, fish, zsh" in run.err


@needs("man")
def test_the_page_has_every_command_and_option_of_the_help(carom):
    env = {**os.environ, "MANWIDTH": "200", "LC_ALL": "C.UTF-8"}
    source = carom("manual").out
    man = subprocess.run(
        ["man", "--warnings", "-l", "-"],
        input=source,
        env=env,
        capture_output=True,
        text=True,
        check=True,
    )
    if "CAROM(1)" not in man.stdout:
        pytest.skip("man is only a stub here")
    assert man.stderr == ""
    sections = re.split(r"^   (\w+)$", man.stdout, flags=re.MULTILINE)
    pages = dict(zip(sections[1::2], sections[2::2], strict=True))
    assert list(pages) == re.findall(r"^  (\w+) ", carom("--help").out, re.MULTILINE)
    for command, page in pages.items():
        for flag in re.findall(r"--[a-z-]+", carom(command, "--help").out):
            assert flag in page, command


@needs("cmake")
def test_installing_puts_the_page_and_the_scripts_in_place(carom, binary, tmp_path):
    rules = binary.parent / "cli/cmake_install.cmake"
    if not rules.exists():
        pytest.skip("the command is not in a build tree")
    install = ["cmake", "--install", rules.parent, "--prefix", tmp_path]
    subprocess.run(install, check=True, capture_output=True)
    for file, words in {
        "man/man1/carom.1": ["manual"],
        "bash-completion/completions/carom": ["completion", "bash"],
        "zsh/site-functions/_carom": ["completion", "zsh"],
        "fish/vendor_completions.d/carom.fish": ["completion", "fish"],
    }.items():
        assert (tmp_path / "share" / file).read_text() == carom(*words).out
