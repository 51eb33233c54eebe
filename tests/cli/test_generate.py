"""carom generate."""

import json
import signal
import subprocess

import pytest

# The commands behind tests/generate/pinned.jsonl, in its order.
PINNED = [
    "--size 12x12 --moves 30 --no-traps --unique --count 3 --seed 1",
    "--size 8x10 --arrive touch --moves 5..20 --count 4 --seed 2",
    "--size 6x6 --pieces 2 --moves 8 --count 2 --seed 3",
    "--size 10x10 --hardest --rounds 2 --count 2 --seed 4",
    "--size 8x8 --difficulty 3..6 --count 3 --seed 5 --symmetry rotate",
    "--size 7x7 --moves 7 --seed 6 --with pit --with arrow --with door",
    "--size 6x6 --moves 6 --seed 7 --with block --with gem --walls 4..6",
]


@pytest.fixture
def generate(carom):
    return lambda words, *more, **options: carom("generate", *words.split(), *more, **options)


def pars(carom, pack):
    return [row["moves"] for row in carom("solve", "-", "--json", stdin=pack).rows]


@pytest.mark.parametrize("style", ["", "--json", "--pieces 2", "--arrive touch"])
def test_a_pack_pipes_into_analyze(carom, generate, style):
    made = generate(f"--size 6x7 --moves 6..9 --count 4 --no-traps --unique {style}")
    assert (made.code, made.err) == (0, "")
    assert pars(carom, made.out) == [6, 7, 8, 9]
    assert carom("analyze", "-", "--no-traps", "--unique", stdin=made.out).code == 0


@pytest.mark.parametrize("threads", [1, 3])
def test_seeds_give_the_pinned_levels(generate, root, threads):
    made = "".join(generate(words, "--json", "--threads", threads).out for words in PINNED)
    assert made == (root / "tests/generate/pinned.jsonl").read_text()


def test_a_room_keeps_its_outline(generate, root):
    room = root / "examples/room.txt"
    level = generate("--moves 12 --json --room", room).row
    assert [row.replace("#", ".") for row in level["grid"]] == room.read_text().splitlines()[1:]


def test_walls_in_a_room_get_a_note(generate):
    made = generate("--moves 3 --room -", stdin="S....\n..#..\n.....\n...G.\n")
    assert made.code == 0
    assert "bedrock (X)" in made.err


def test_from_and_to_fix_the_ends(generate):
    grid = generate("--size 6x6 --moves 9 --from 0,1 --to 4,3 --json").row["grid"]
    assert (grid[0][1], grid[4][3]) == ("S", "G")


def test_hardest_is_done_at_its_time_limit(carom, generate):
    made = generate("--size 6x6 --hardest --time-limit 3 --threads 1")
    assert made.code == 0
    assert pars(carom, made.out)[0] >= 15


@pytest.mark.usefixtures("plain_build")
def test_hardest_gives_a_level_where_walls_are_slow_to_clear(carom, generate):
    made = generate("--size 16x16 --pieces 4 --hardest --time-limit 3 --threads 1")
    assert made.code == 0
    assert carom("convert", "-", "-o", "level.json", stdin=made.out).code == 0


def test_a_ramp_that_ends_early_says_so(carom, generate):
    made = generate("--size 6x6 --moves 3..35 --count 3")
    assert made.code == 0
    assert f"the ramp ends at {pars(carom, made.out)[-1]} moves" in made.err


def test_a_pack_that_runs_dry_keeps_its_levels(generate, tmp_path):
    made = generate("--size 3x3 --moves 2 --count 500 --time-limit 3 --threads 1 -o few.jsonl")
    assert made.code == 3
    written = len((tmp_path / "few.jsonl").read_text().splitlines())
    assert f"made {written} of 500 levels" in made.err


def test_the_default_limit_ends_a_stalled_request_but_not_a_busy_one(binary):
    def start(words):
        command = [binary, "generate", "--json", "--threads", "1", *words.split()]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    with start("--size 8x8 --moves 12 --count 1000000") as busy:
        first = busy.stdout.readline()
        with start("--size 4x4 --moves 15") as stalled:
            out, err = stalled.communicate(timeout=120)
        later = [busy.stdout.readline() for _ in range(3000)]
        busy.send_signal(signal.SIGINT)
        assert "interrupted" in busy.communicate(timeout=120)[1]
    assert (stalled.returncode, out) == (3, "")
    assert "no new level turned up in 10 seconds" in err
    assert busy.returncode == 3
    assert json.loads(first)["name"] == "Level 1: 12 moves"
    assert json.loads(later[-1])["name"] == "Level 3001: 12 moves"


def test_output_follows_its_extension(generate, tmp_path):
    words = "--size 6x6 --moves 7 --count 3"
    assert generate(words, "-o", "pack.txt").out == "Wrote 3 levels to pack.txt\n"
    assert (tmp_path / "pack.txt").read_text() == generate(words).out
    assert generate(words, "-o", "pack.jsonl", "--picture", "pack.svg").code == 0
    assert (tmp_path / "pack.jsonl").read_text() == generate(words, "--json").out
    assert "Level 3: 7 moves" in (tmp_path / "pack.svg").read_text()


def test_no_level_leaves_the_old_file(generate, tmp_path):
    (tmp_path / "pack.txt").write_text("old")
    assert generate("--size 4x4 --moves 15 --time-limit 0.05 -o pack.txt").code == 3
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("pack.txt", "old")]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--moves 5", "--size"),
        ("--size 8x8", "--longest"),
        ("--size 8x8 --moves 5 --hardest", "give one"),
        ("--size 8 --moves 5", "ROWSxCOLS"),
        ("--size 0x5 --moves 5", "--size"),
        ("--size 1x1 --moves 1", "1x1"),
        ("--size 60000x60000 --moves 5", "too large"),
        ("--size 8x8 --moves 9..3", "--moves"),
        ("--size 3x3 --moves 50", "larger board"),
        ("--size 8x8 --moves 5 --seed -1", "not a seed"),
        ("--size 8x8 --moves 5 --from 8,0", "[8, 0]"),
        ("--size 8x8 --moves 5 --from 1,1 --to 1,1", "0 moves"),
        ("--size 8x8 --moves 5 --rules dig", "minimise moves"),
        ("--size 8x8 --moves 5 --rules walk --pieces 2", "walk"),
        ("--size 8x8 --moves 5 --count 2 -o one.json", "jsonl"),
        ("--room missing.txt --moves 5", "missing.txt"),
    ],
)
def test_bad_requests_are_refused(generate, tmp_path, words, cause):
    made = generate(words)
    assert (made.code, made.out) == (2, "")
    assert cause in made.err
    assert not list(tmp_path.iterdir())
