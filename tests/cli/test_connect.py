"""carom connect."""

import json
import random

FORK = ".###.\n#####\n##.##\n"


def noise(side):
    draw = random.Random(1)
    return "".join("".join(draw.choices("#.", [6, 4], k=side)) + "\n" for _ in range(side))


def test_json_has_every_field(carom):
    run = carom("connect", "-", "--json", stdin=FORK)
    row = run.row
    assert run.code == 0
    assert row.pop("level")["grid"] == [".....", "##.##", "##.##"]
    assert row == {
        "name": "<stdin>",
        "status": "solved",
        "breaks": 4,
        "broken": [[0, 1], [0, 2], [0, 3], [1, 2]],
        "lower_bound": 4,
        "regions": 3,
    }


def test_the_example_is_drawn_for_people(carom, root, tmp_path):
    run = carom("connect", root / "examples/cave.txt", "--picture", "cave.svg")
    assert run.code == 0
    assert "6 regions joined by breaking" in run.out
    assert "broken wall" in run.out
    assert "the fewest possible" in (tmp_path / "cave.svg").read_text()


def test_an_unproved_answer_is_feasible(carom):
    run = carom("connect", "-", "--json", stdin=noise(60))
    assert (run.code, run.row["status"]) == (0, "feasible")
    assert run.row["lower_bound"] < run.row["breaks"]
    again = carom("connect", "-", "--json", stdin=json.dumps(run.row["level"])).row
    assert (again["status"], again["regions"], again["breaks"]) == ("solved", 1, 0)


def test_a_sealed_region_is_unsolvable_and_writes_nothing(carom, tmp_path):
    run = carom("connect", "-", "--json", "-o", "out.txt", stdin="..X..\n")
    assert (run.code, run.row["status"], run.row["regions"]) == (1, "unsolvable", 2)
    assert "breaks" not in run.row
    assert not list(tmp_path.iterdir())


def test_output_keeps_the_look_of_the_original(carom, tmp_path):
    (tmp_path / "map.txt").write_text("0 1 0\n1 1 1\n")
    assert carom("connect", "map.txt", "--legend", "0=floor,1=wall", "-o", "out.txt").code == 0
    assert (tmp_path / "out.txt").read_text() == "0 0 0\n1 1 1\n"
    assert (tmp_path / "map.txt").read_text() == "0 1 0\n1 1 1\n"


def test_a_pack_is_joined_map_by_map(carom, tmp_path):
    pack = '{"grid": [".#."]}\n{"grid": ["S##G"]}\n'
    run = carom("connect", "-", "--json", "-o", "out.jsonl", stdin=pack)
    assert [row["breaks"] for row in run.rows] == [1, 2]
    lines = (tmp_path / "out.jsonl").read_text().splitlines()
    assert [json.loads(line)["grid"] for line in lines] == [["..."], ["S..G"]]


def test_a_limit_exits_3(carom):
    run = carom("connect", "-", "--json", "--memory-limit", 0.01, stdin=noise(100))
    assert (run.code, run.row["status"]) == (3, "limit")
