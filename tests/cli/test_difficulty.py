"""Levels made to a difficulty, with mechanics and symmetry; campaigns; and tables of hints."""

import json

import pytest

CAMPAIGN = {
    "seed": 3,
    "levels": 3,
    "size": "7x7",
    "worlds": [
        {"name": "Lake", "difficulty": "0..3", "symmetry": "mirror"},
        {"name": "Mine", "difficulty": [2, 4], "mechanics": ["pit", "gem"]},
        {"name": "Keep", "difficulty": "2..4", "mechanics": ["pit", "door"], "unique": True},
    ],
}


@pytest.fixture
def generate(carom):
    return lambda words, *more, **options: carom("generate", *words.split(), *more, **options)


def analyzed(carom, pack, *flags):
    return carom("analyze", "-", "--json", *flags, stdin=pack).rows


def walls_of(level):
    return [[cell == "#" for cell in row] for row in level["grid"]]


def test_a_closed_range_ramps_by_difficulty_and_leaves_par_free(carom, generate):
    made = generate("--size 8x8 --difficulty 1..5 --count 8 --no-traps --unique")
    assert (made.code, made.err) == (0, "")
    rows = analyzed(carom, made.out, "--no-traps", "--unique", "--rising", "--distinct")
    assert [int((row["difficulty"] - 1) * 2) for row in rows] == list(range(8))
    assert [row["failed"] for row in rows] == [[]] * 8
    assert len({row["moves"] for row in rows}) > 1
    assert [row["name"] for row in rows] == [f"Level {n}" for n in range(1, 9)]


def test_heading_for_the_goal_seldom_wins_a_hard_level(carom, generate):
    def wins(table):
        positions = table["positions"]
        cells = [position["pieces"]["robot"] for position in positions]
        row, col = cells[[position.get("moves") for position in positions].index(0)]
        path = [0]
        while len(path) <= 3 * table["moves"]:
            path.append(
                min(
                    positions[path[-1]]["next"].values(),
                    key=lambda to: (
                        path.count(to),
                        abs(cells[to][0] - row) + abs(cells[to][1] - col),
                        to,
                    ),
                )
            )
            if positions[path[-1]].get("moves") == 0:
                return True
        return False

    def won(words):
        pack = generate(f"--size 9x9 --moves 10 --no-traps --count 20 {words}").out
        return sum(map(wins, carom("table", "-", "--json", stdin=pack).rows))

    assert won("--difficulty 4.9..") >= 5
    assert won("--difficulty 5..") <= 1


def test_an_open_range_ramps_by_moves(carom, generate):
    rows = analyzed(carom, generate("--size 8x8 --moves 7..10 --difficulty 3.. --count 4").out)
    assert [row["moves"] for row in rows] == [7, 8, 9, 10]
    assert min(row["difficulty"] for row in rows) >= 3


def test_no_wall_is_left_that_could_go_with_the_demand_kept(carom, generate):
    level = generate("--size 8x8 --moves 8 --difficulty 5.. --json").row
    grid = level["grid"]
    others = [
        level | {"grid": [*grid[:r], row[:c] + "." + row[c + 1 :], *grid[r + 1 :]]}
        for r, row in enumerate(grid)
        for c, cell in enumerate(row)
        if cell == "#"
    ]
    rows = analyzed(carom, "\n".join(map(json.dumps, others)), "--moves", 8, "--difficulty", "5..")
    assert len(rows) > 4
    assert sum(row["failed"] == [] for row in rows) <= 1  # One may keep play spread out.


@pytest.mark.parametrize("size", ["7x7", "6x9"])
def test_symmetry_and_the_number_of_walls(generate, size):
    words = f"--size {size} --moves 6 --count 4 --json --walls 8..10 --with rough --symmetry"
    for walls in map(walls_of, generate(words, "mirror").rows):
        assert walls == [row[::-1] for row in walls]
        assert 8 <= sum(map(sum, walls)) <= 10
    turned = [walls_of(level) for level in generate(words, "rotate").rows]
    assert [[row[::-1] for row in walls[::-1]] for walls in turned] == turned
    assert len(turned) == 4


def test_routes_use_the_board_and_are_no_copies(carom, generate):
    pack = generate("--size 9x9 --moves 8 --walls 4.. --count 30 --json").out
    paths = set()
    for table in carom("table", "-", "--json", stdin=pack).rows:
        position = table["positions"][0]
        stops = [tuple(position["pieces"]["robot"])]
        while position["best"]:
            position = table["positions"][position["next"][position["best"][0]]]
            stops.append(tuple(position["pieces"]["robot"]))
        paths.add(tuple(stops))
    assert len(paths) == 30
    spans = [min(max(axis) - min(axis) for axis in zip(*path, strict=True)) for path in paths]
    assert sum(span >= 6 for span in spans) >= 27  # A tie may take another way.


@pytest.mark.parametrize(
    "words",
    [
        "--size 6x6 --difficulty 3..6 --pieces 2",
        "--size 5x5 --difficulty 2..4 --pieces 2 --rules tilt",
        "--size 6x6 --difficulty 2..4 --rules walk --with door",
        "--size 6x6 --difficulty 1..3 --arrive touch --with pit",
        "--size 5x5 --difficulty 1..3 --rules curling",
        "--size 6x6 --difficulty 1..3 --edge wrap --with gem",
        "--size 6x6 --difficulty 1..3 --must-turn",
        "--size 6x6 --difficulty 1..3 --with block --push kick",
    ],
)
def test_other_rules_give_the_same_levels_on_any_threads(carom, generate, words):
    made = generate(words, "--count", 3, "--threads", 1, "--time-limit", 200)
    assert (made.code, made.out) == (0, generate(words, "--count", 3, "--threads", 3).out)
    rows = analyzed(carom, made.out, "--rising", "--difficulty", words.split()[3])
    assert [(row["failed"], row["idle_things"]) for row in rows] == [([], [])] * 3


def test_a_room_keeps_its_mechanics(carom, generate):
    room = "carom: 2\n......\n.*....\n...>..\n....*.\n......\n"
    level = generate("--room - --moves 6 --json", stdin=room).row
    assert [row.replace("#", ".").replace("S", ".") for row in level["grid"]] == room.split()[2:]
    assert analyzed(carom, json.dumps(level))[0]["moves"] == 6


def test_longest_is_hardest_and_takes_mechanics(carom, generate):
    words = "--size 6x6 --rounds 2"
    assert generate(words, "--longest").out == generate(words, "--hardest").out != ""
    (row,) = analyzed(carom, generate(words, "--longest", "--with", "pit").out)
    assert (row["moves"] > 10, row["idle_things"]) == (True, [])


def test_a_difficulty_out_of_reach_ends_with_the_nearest(carom, generate):
    made = generate("--size 6x6 --moves 4 --difficulty 40.. --time-limit 1")
    (row,) = analyzed(carom, made.out)
    assert (made.code, row["name"], row["moves"]) == (3, "Nearest found", 4)
    assert f"difficulty of {row['difficulty']:.2f}" in made.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--size 8x8 --difficulty 9..3", "runs backward; write 3..9"),
        ("--size 8x8 --difficulty 5", "4.5..5.5"),
        ("--size 8x8 --difficulty hard", "not a range of difficulty"),
        ("--size 8x8 --difficulty nan..", "not a range of difficulty"),
        ("--size 8x8 --moves 5 --with lava", "the kinds are rough, pit"),
        ("--size 8x8 --moves 5 --with pit:0", "count from 1"),
        ("--size 8x8 --moves 5 --with door:9", "at most 8 doors"),
        ("--size 2x3 --moves 3 --with pit:5", "need 7 free cells"),
        ("--size 4x4 --moves 3 --walls 15..", "space for at most 14 walls"),
        ("--size 8x8 --moves 9 --walls 60..70", "with 60 walls takes more than 3 moves"),
        ("--size 4x4 --moves 3 --walls 5..2", "runs backward"),
        ("--size 4x4 --moves 3 --walls 3 --symmetry rotate", "in pairs"),
        ("--size 4x4 --moves 3 --symmetry spiral", "mirror or rotate"),
        ("--size 6x6 --moves 5 --with arrow --rules tilt", "tilt cannot go with"),
        ("--size 6x6 --moves 5 --with pit --no-deaths", "no deaths are demanded"),
        ("--size 6x6 --moves 5 --with rough --rules walk", "nothing slides"),
        ("--size 6x6 --with pit", "say how hard"),
        ("--size 6x6 --moves 5 --exclude lost.txt", "lost.txt"),
    ],
)
def test_bad_requests(generate, words, cause):
    made = generate(words)
    assert (made.code, made.out) == (2, "")
    assert cause in made.err


@pytest.mark.parametrize("more", ["", "--with arrow"])
def test_exclude_keeps_two_packs_apart(carom, generate, tmp_path, more):
    words = f"--size 4x4 --moves 3 --count 25 --json {more}"
    first = generate(words).out
    (tmp_path / "first.jsonl").write_text(first)

    def repeats(*flags):
        both = first + generate(words, *flags).out
        return sum(row["failed"] == ["distinct"] for row in analyzed(carom, both, "--distinct"))

    assert (repeats(), repeats("--exclude", "first.jsonl")) == (25, 0)
    assert generate(words, "--exclude", "first.jsonl", "-o", "first.jsonl").code == 2


def test_turned_levels_with_mechanics_are_the_same(carom):
    pack = (
        "carom: 2\nlegend: a=key:red, A=door:red\nS.v.\n.a.$\n#.AG\n\n"
        "carom: 2\nlegend: b=key:blue, B=door:blue\n#.S\n.b.\nB.<\nG$.\n\n"
        "carom: 2\nlegend: b=key:blue, B=door:blue\n#.S\n.b.\nB.>\nG$.\n\n"
        "carom: 2\nlegend: b=key:blue, B=door:blue\n#.S\n.b.\nB.<\nG.$\n"
    )
    repeats = ["distinct" in row["failed"] for row in analyzed(carom, pack, "--distinct")]
    assert repeats == [False, True, False, False]


def test_repair_makes_a_level_harder(carom, root):
    words = "repair", root / "examples/broken.txt", "--difficulty", "4..", "--json"
    found = carom(*words).row
    assert analyzed(carom, json.dumps(found["level"]))[0]["difficulty"] == found["difficulty"] >= 4
    assert carom(*words, "--max-edits", found["edits"] - 1).row["status"] == "unsolvable"


@pytest.mark.parametrize("file", ["level.txt", "level.json", "level.tmx"])
def test_repair_restates_the_par_in_a_generated_name(carom, generate, file):
    generate("--size 7x7 --moves 5 -o", file)
    done = carom("repair", file, "--moves", 7, "-o", file)
    assert (done.code, done.err) == (0, "")
    assert carom("solve", file, "--json").row["name"] == "Level 1: 7 moves"


@pytest.mark.parametrize("file", ["pack.txt", "pack.jsonl"])
def test_a_record_fails_after_a_repair_until_it_is_renewed(carom, generate, file):
    generate("--size 7x7 --moves 5 --count 2 --record -o", file)
    assert carom("analyze", file, "--recorded").code == 0
    carom("repair", file, "--moves", 7, "-o", file)
    stale = carom("analyze", file, "--recorded")
    assert (stale.code, stale.out.count("--recorded: par is 7, but 5 is recorded")) == (1, 2)
    assert carom("repair", file, "--record", "-o", file).code == 0
    assert carom("analyze", file, "--recorded").code == 0


def test_a_level_with_no_record_fails_and_so_does_an_easier_one(carom):
    done = carom("analyze", "-", "--recorded", "--rising", "--json", stdin="SO\n.G\n\nS.G\n")
    assert [row["failed"] for row in done.rows] == [["recorded"], ["recorded", "rising"]]
    assert done.code == 1


def test_a_campaign(carom, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(CAMPAIGN))
    made = carom("campaign", "game.json", "--record", "--json", "--picture", "game.svg")
    assert made.code == 0
    levels = made.rows
    assert [level["name"] for level in levels] == [
        f"{world} {number}" for world in ("Lake", "Mine", "Keep") for number in (1, 2, 3)
    ]
    rows = analyzed(carom, made.out, "--recorded", "--rising", "--distinct")
    assert [(row["failed"], row["idle_things"]) for row in rows] == [([], [])] * 9
    for level, row in zip(levels, rows, strict=True):
        assert level["meta"]["difficulty"] == pytest.approx(row["difficulty"], abs=1e-4)
        assert (
            carom("replay", "-", "--route", level["meta"]["route"], stdin=json.dumps(level)).code
            == 0
        )
    assert [len(level["grid"]) for level in levels] == [5, 7, 7, 6, 7, 7, 5, 7, 7]
    things = [set("".join(level["grid"])) - set(".#SG") for level in levels[6:8]]
    assert things == [{"a", "A"}, {"a", "A", "O"}]
    assert ">Difficulty<" in (tmp_path / "game.svg").read_text()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"difficulty": "5..2"}, "game.json:2:"),
        ({"difficulty": "5.."}, "give both"),
        ({"mechanics": ["lava"]}, "'lava' is not a mechanic"),
        ({"with": ["pit"]}, "unknown key 'with'"),
        ({"name": "Lake"}, "two worlds are called 'Lake'"),
        ({"levels": 0}, "at least 1 level"),
        ({"room": "lost.txt"}, "lost.txt"),
        ({"size": "2x2", "mechanics": ["door:2"]}, "world 'Last': the pieces, the mechanics"),
        ({"unique": "yes"}, "true or false"),
    ],
)
def test_a_bad_campaign_makes_nothing(carom, tmp_path, change, cause):
    first = json.dumps(CAMPAIGN | {"worlds": CAMPAIGN["worlds"][:1]})[:-2]
    last = json.dumps({"name": "Last", "difficulty": "1..2"} | change)
    (tmp_path / "game.json").write_text(f"{first},\n{last}]}}")
    made = carom("campaign", "game.json")
    assert (made.code, made.out) == (2, "")
    assert cause in made.err


def test_a_table(carom):
    table = carom("table", "-", "--json", stdin=".S..\n#G.#\n").row
    assert table["positions"] == [
        {"pieces": {"robot": [0, 1]}, "moves": 1, "best": ["D"], "next": {"D": 1, "L": 2, "R": 3}},
        {"pieces": {"robot": [1, 1]}, "moves": 0, "best": [], "next": {}},
        {"pieces": {"robot": [0, 0]}, "best": [], "next": {"R": 3}},
        {"pieces": {"robot": [0, 3]}, "best": [], "next": {"L": 2}},
    ]


def test_a_table_says_what_play_has_changed(carom):
    level = "carom: 2\nlegend: a=key:red, A=door:red\nSa*A$.\n#...G.\n"
    start, *_, pushed = carom("table", "-", "--json", stdin=level).row["positions"][:2]
    assert start["blocks"] == [[0, 4]]
    assert {key: pushed[key] for key in ("blocks", "tiles", "flags", "best")} == {
        "blocks": [[0, 5]],
        "tiles": [{"at": [0, 2], "tile": "."}],
        "flags": ["red"],
        "best": ["D"],
    }


def test_a_table_is_saved_whole_or_not_at_all(carom, tmp_path):
    assert carom("table", "-", "-o", "hints.jsonl", stdin="S.G\n\nS\n.\nG\n").code == 0
    saved = (tmp_path / "hints.jsonl").read_text()
    assert len(saved.splitlines()) == 2
    cut = carom("table", "0765+42+2E21BD0F+93", "-o", "hints.jsonl", "--memory-limit", 5)
    assert (cut.code, (tmp_path / "hints.jsonl").read_text()) == (3, saved)
