"""The command on another system, against the native one."""

import random
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
BROKEN = "name: 얼음 호수\r\nS.....\r\n......\r\n...G..\r\n......\r\n".encode()
FILES = {
    "호수.txt": BROKEN.decode().replace("\r", ""),
    "길.txt": "RD\n",
    "지도.map": "type octile\nheight 1\nwidth 3\nmap\n...\n",
    "물음.scen": "version 1\n0 지도.map 3 1 0 0 2 0 2\n",
    "세계.json": '{"worlds": [{"name":"호수","room":"호수.txt","levels":2,"difficulty":"1..3"}]}',
}


def files_in(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        "solve maze-making.txt ricochet-robot.txt mechanics/keys.txt --threads 2",
        "solve 0765+42+2E21BD0F+93 --json",
        "solve 얼음/호수.txt --rules walk --diagonal strict --json",
        "solve - --rules dig",
        "solve 얼음/없다.txt --json",
        "analyze broken.txt 얼음/호수.txt -o 얼음/보고.jsonl",
        "campaign 얼음/세계.json -o 얼음/놀이.jsonl",
        "replay 얼음/호수.txt --route @얼음/길.txt",
        "solve 얼음/물음.scen",
        "table 얼음/호수.txt -o 얼음/표.jsonl",
        "repair 얼음/호수.txt -o 얼음/호수.txt",
        "repair lakes.ldtk -o 얼음/호수.ldtk --json",
        "connect maze-making.txt -o 얼음/길.txt",
        "convert 얼음/호수.txt lakes.ldtk -o 새/폴더/{name}.json",
        "generate --size 7x7 --moves 8 --count 3 --threads 2 -o 얼음/ --json",
        "render 얼음/호수.txt --traps -o 얼음/그림.svg",
        "deal --seed 5 --count 2 --deflectors --json",
    ],
)
def test_it_prints_and_writes_the_same(system, native, tmp_path, words):
    outcomes = []
    for each in system, native:
        folder = shutil.copytree(EXAMPLES, tmp_path / each.name)
        (folder / "얼음").mkdir()
        for name, text in FILES.items():
            (folder / "얼음" / name).write_bytes(text.replace("\n", "\r\n").encode())
        done = each.run("carom", *words.split(), stdin=BROKEN, cwd=folder)
        printed = done.stdout.decode().replace("얼음\\", "얼음/")
        outcomes.append((done.returncode, printed, files_in(folder)))
    assert (done.returncode == 2) == ("없다" in words), done.stderr
    assert outcomes[0] == outcomes[1]


def test_a_judge_reads_crlf(system):
    done = system.run("carom", "judge", "boj-2665", stdin=b"3\r\n100\r\n000\r\n001\r\n")
    assert done.stdout == b"3\n"


def test_two_threads_read_a_large_file(system, native, tmp_path):
    side = 1501
    generator = random.Random(1)
    rows = [f"1{generator.getrandbits(side - 2):0{side - 2}b}1" for _ in range(side)]
    (tmp_path / "maze").write_bytes("\r\n".join([str(side), *rows, ""]).encode())
    answers = set()
    for each in system, native:
        with (tmp_path / "maze").open("rb") as maze:
            answers.add(
                int(each.run("carom", "judge", "boj-2665", "--threads=2", stdin=maze).stdout)
            )
    assert len(answers) == 1


def test_a_pack_that_cannot_be_written_leaves_nothing(system, tmp_path):
    (tmp_path / "2.txt").mkdir()
    done = system.run("carom", "convert", "-", "-o", "{n}.txt", stdin=b"SG\n\nGS\n", cwd=tmp_path)
    assert done.returncode == 2
    assert b"2.txt: cannot write the file" in done.stderr
    assert files_in(tmp_path) == {}


@pytest.mark.parametrize("words", ["play cave.txt", "judge boj-2665 --test cave.txt"])
def test_windows_says_what_needs_posix(system, words):
    if system.name != "windows":
        pytest.skip("this system is POSIX")
    done = system.run("carom", *words.split(), cwd=EXAMPLES)
    assert done.returncode == 2
    assert b"needs a POSIX system" in done.stderr
