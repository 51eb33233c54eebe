"""carom judge: reading each problem's input and printing its answer."""

import json
import random
import resource
import subprocess
import sys

import judge_reference as reference
import pytest

PROBLEMS = list(reference.SOLUTIONS)


def example(carom, problem):
    shown = carom("judge", problem, "--help").out
    return shown.split("Example input:\n")[1].split("\nExample output:\n")


@pytest.mark.parametrize("name", ["samples", "pitfalls"])
def test_corpus(carom, corpus, name):
    rows = [json.loads(line) for line in (corpus / f"judges/{name}.jsonl").read_text().splitlines()]
    assert rows
    for row in rows:
        run = carom("judge", row["problem"], stdin=row["input"])
        assert run.code == 0, row
        if row["problem"] == "boj-15644":
            assert run.out.split()[0] == row["answer"].split()[0], row
            assert reference.agrees(row["problem"], row["input"], run.out), row
        else:
            assert run.out == row["answer"] + "\n", row


def test_the_list_and_the_help_name_every_problem(carom):
    listed = [line.split()[0] for line in carom("judge", "--list").out.splitlines()]
    assert sorted(listed) == sorted(PROBLEMS)
    shown = carom("judge", "--help").out
    assert all(problem in shown for problem in PROBLEMS)
    assert "W H (width first)" in shown


@pytest.mark.parametrize("problem", PROBLEMS)
def test_line_ends_and_marks_change_nothing(carom, problem):
    text, answer = example(carom, problem)
    assert reference.agrees(problem, text, answer)
    for variant in (
        text,
        text.rstrip("\n"),
        "\ufeff" + text.replace("\n", "\r\n"),
        "\n" + text.replace("\n", " \t\n") + "\n\n",
    ):
        run = carom("judge", problem, stdin=variant)
        assert (run.code, run.err) == (0, ""), variant
        assert reference.agrees(problem, text, run.out), variant


@pytest.mark.parametrize(
    "text",
    [
        "maze = [[0,0,0],[1,1,0]], start = [0,0], destination = [1,2]",
        "Input: maze = [[0,0,0],[1,1,0]], start = [0,0], destination = [1,2]",
        "[[0,0,0],[1,1,0]]\n[0,0]\n[1,2]\n",
        "maze =\n[\n  [0, 0, 0],\n  [1, 1, 0],\n]\nstart =\n[0, 0]\ndestination =\n[1, 2]\n",
        "destination=[1,2],\xa0start=[0,0],maze=[[0,0,0],[1,1,0]]",
    ],
)
def test_arguments_as_people_paste_them(carom, text):
    assert carom("judge", "leetcode-505", stdin=text).out == "3\n"


@pytest.mark.parametrize(
    ("problem", "text", "answers"),
    [
        (
            "leetcode-1293",
            "Example 1:\n\nInput: grid = [[0,1,0]], k = 1\nOutput: 2\nExplanation: 1 + 1 = 2,\n"
            "by [0,1].\nExample 2:\nInput:\ngrid =\n[[0,1,1,0]],\nk = 1\nOutput: -1\n"
            "Constraints:\nm == grid.length\n1 <= k <= m * n\ngrid[0][0] == 0\n",
            "2 -1",
        ),
        ("leetcode-2290", "示例 1\uff1a\n输入\uff1agrid = [[0,1,0]]\n输出\uff1a1\n", "1"),
        ("leetcode-2290", "**Input:** grid = [[0,1,0]] **Output:** 1", "1"),
        ("leetcode-490", "Input\n[[0,0]]\n[0,0]\n[0,1]\nExpected\ntrue\n", "true"),
        ("leetcode-1293", "| [[0,1,0]] | 1 | 2 |\n| [[0,0]] | 1 | 1 |", "2 1"),
        ("programmers-169199", '입출력 예\nboard\tresult\n["R.G"]\t1\n["RG."]   -1\n', "1 -1"),
        ("programmers-169199", '| board | result |\n|---|---|\n| ["R.G"] | 1 |\n', "1"),
        ("programmers-169199", '입력값 〉\t["R.G"]\n기댓값 〉\t1\n', "1"),
        (
            "boj-2665",
            "예제 입력 1 복사\n2\n10\n01\n예제 출력 1 복사\n1\n예제 입력 2\n1\n1\n예제 출력 2\n0\n",
            "1 0",
        ),
        ("abc311-d", "Sample Input 1\nCopy\n3 3\n###\n#.#\n###\nSample Output 1\n1\nIt is 1.", "1"),
        ("aoj-1144", "Sample Input\n2 1\n2 3\n0 0\nOutput for the Sample Input\n1\n", "1"),
        ("boj-1261", "INPUT: 3 1\n010\nOUTPUT: 1\n", "1"),
    ],
)
def test_examples_as_the_sites_show_them(carom, problem, text, answers):
    run = carom("judge", problem, stdin=text)
    assert (run.code, run.out.split(), run.err) == (0, answers.split(), "")


@pytest.mark.parametrize("problem", ["boj-2665", "programmers-169199", "abc311-d", "aoj-1144"])
def test_a_picture_shows_the_answer(carom, tmp_path, problem):
    text, answers = example(carom, problem)
    assert carom("judge", problem, "--picture", "a.svg", stdin=text).out == answers
    for answer in answers.split():
        assert f"Answer: {answer} (" in (tmp_path / "a.svg").read_text()


def test_a_picture_of_the_ice_floor_numbers_the_cells_that_are_only_crossed(carom, tmp_path):
    carom("judge", "abc311-d", "--picture", "a.svg", stdin="3 9\n#########\n#.......#\n#########\n")
    assert (tmp_path / "a.svg").read_text().count(">1<") >= 6


@pytest.mark.parametrize(
    ("problem", "text", "answer"),
    [
        ("programmers-169199", "board = ['R.G']", "1"),
        ("boj-2178", "1 1\n1", "1"),
        ("boj-14442", "1 3 0\n010", "-1"),
        ("leetcode-1293", "[[0,1,1,0]] 1000000000000", "3"),
        ("leetcode-505", "[[0,0]] [0,1] [0,1]", "0"),
        ("swerc-2014-robots", "1 2 1 1\n1X\n\n1 3 1 5\n1X.\n", "1\nNO SOLUTION"),
        ("swerc-2014-robots", "5 7 1 20\n1X2345.\n", "1"),
        ("aoj-1144", "2 1\n2 3\n3 1\n2 1 3\n", "1\n-1"),
    ],
)
def test_inputs_past_the_judges_limits_that_have_one_meaning(carom, problem, text, answer):
    assert carom("judge", problem, stdin=text).out == answer + "\n"


@pytest.mark.parametrize(("height", "width"), [(1, 200_000), (100_000, 1), (301, 333)])
def test_large_boards_cross_the_read_buffer(carom, height, width):
    generator = random.Random(1)
    cells = "0" + "".join(generator.choices("01", k=height * width - 2)) + "0"
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    if 1 in (height, width):
        walls = cells.count("1")
    else:
        walls = reference.dig(reference.cells_of(rows, height, width, "01"), "1")
    text = f"{width} {height}\r\n" + "\r\n".join(rows)
    assert carom("judge", "boj-1261", stdin=text).out == f"{walls}\n"
    matrix = "[[" + "],[".join(",".join(row) for row in rows) + "]]"
    assert carom("judge", "leetcode-2290", stdin=matrix).out == f"{walls}\n"
    assert f":{height + 1}:{width}: " in carom("judge", "boj-1261", stdin=text[:-1] + "x").err


@pytest.mark.parametrize(
    ("ending", "row", "change", "error"),
    [
        ("\n", 0, "{}", ""),
        ("\r\n", 0, "{}", ""),
        ("\n", 0, " {} ", ""),
        ("\n", 300, "{} ", ""),
        ("\n", 1200, "\n{}", ""),
        ("\n", 300, "x{}", ":302:1: "),
        ("\r\n", 1200, "{}1", ":1202:1502: "),
        ("\n", 1500, "{}x", ":1502:1502: "),
    ],
)
def test_two_threads_read_a_large_file_as_one_does(binary, tmp_path, ending, row, change, error):
    side = 1501
    generator = random.Random(1)
    rows = [f"{generator.getrandbits(side):0{side}b}" for _ in range(side)]
    rows[0], rows[-1] = "1" + rows[0][1:], rows[-1][:-1] + "1"
    rows[row] = change.format(rows[row])
    (tmp_path / "maze").write_bytes(ending.join([str(side), *rows, ""]).encode())

    def judge(threads):
        with (tmp_path / "maze").open() as maze:
            command = [binary, "judge", "boj-2665", "--threads", threads]
            done = subprocess.run(command, stdin=maze, capture_output=True, text=True, check=False)
        return done.stdout, done.stderr

    out, err = judge("2")
    assert (out, err) == judge("1")
    assert error in err if error else int(out) > 100


BAD_INPUTS = [
    ("boj-2665", "", "1:1", "empty"),
    ("boj-2665", "x\n", "1:1", "whole number for n"),
    ("boj-2665", "-2\n", "1:1", "whole number for n"),
    ("boj-2665", "0\n", "1:1", "at least one row"),
    ("boj-2665", "9" * 30, "1:1", "too large"),
    ("boj-2665", "70000\n1\n", "1:1", "too large"),
    ("boj-2665", "2 2\n11\n11\n", "1:3", "line to end"),
    ("boj-2665", "2\n11\n1\n", "3:2", "has 1 cell,"),
    ("boj-2665", "2\n111\n11\n", "2:3", "more than 2 cells"),
    ("boj-2665", "2\n11\n", "3:1", "ends after 1 row"),
    ("boj-2665", "2\n11\n11\n11\n", "4:1", "input to end"),
    ("boj-1261", "1 6\n0\n0\n1\n2\n0\n0\n", "5:1", "found '2'"),
    ("boj-1261", "2 5\n00\n00\n0\n\n00\n00\n", "4:2", "has 1 cell,"),
    ("boj-2665", "2\n1 1\n1 1\n", "2:2", "space inside a row"),
    ("boj-2665", "2\n12\n11\n", "2:2", "('1' or '0'), but found '2'"),
    ("boj-2665", "2\n1\x1b\n11\n", "2:2", r"'\x1b'"),
    ("boj-2665", "2\n1\x00\n11\n", "2:2", r"'\x00'"),
    ("boj-2665", "2\n1é\n11\n", "2:2", "'é'"),
    ("boj-2665", "2\n01\n11\n", "2:1", "start [0, 0] is a wall"),
    ("boj-2665", "2\n11\n\n  10\n", "4:4", "goal [1, 1] is a wall"),
    ("boj-2665", "1\n1\n".encode("utf-16"), "1:1", "UTF-16"),
    ("boj-1261", "2 3\n000\n000\n", "2:3", "'W H' gives a width of 2"),
    ("boj-14442", "1 1\n0\n", "1:4", "K in the header"),
    ("boj-2178", "2 2\n10\n01\n", "1:1", "no route"),
    ("leetcode-2290", "[[0,0],[0]]", "1:8", "the first has 2"),
    ("leetcode-2290", "[[0,2]]", "1:5", "found '2'"),
    ("leetcode-2290", "[[0,10]]", "1:6", "',' or ']'"),
    ("leetcode-2290", "[[0,0]", "1:7", "end of the input"),
    ("leetcode-2290", "[[]]", "1:3", "a cell"),
    ("leetcode-2290", "[]", "1:2", "open a row"),
    ("leetcode-2290", "[[0,0]], k = 1", "1:10", "input to end"),
    ("leetcode-2290", "[[0,0]]\n1", "2:1", "input to end"),
    ("leetcode-2290", "k = 1, grid = [[0,0]]", "1:1", "found 'k'"),
    ("leetcode-2290", "Example 1:\nOutput: 1\n", "1:1", "holds no case"),
    ("programmers-169199", '["R.G"], "..."]', "1:10", "input to end"),
    ("boj-2665", "Input\n2\n11\n11\n11\nOutput\n0\n", "5:1", "input to end"),
    ("boj-13460", "3 5\n#####\n#RBO#\n#####\n#RB.#\n", "5:1", "input to end"),
    ("leetcode-1293", "grid = [[0]]", "1:13", "argument 'k'"),
    ("leetcode-1293", "grid = [[0]], j = 1", "1:15", "found 'j'"),
    ("leetcode-490", "[[0,1]] [0,0] [0,1]", "1:15", "is a wall"),
    ("leetcode-490", "[[0,0]] [0,4294967296] [0,1]", "1:9", "off the 1x2 board"),
    ("programmers-169199", '["R.", ".."]', "1:3", "no goal"),
    ("programmers-169199", '["RG", ".R"]', "1:10", "a second 'R'"),
    ("programmers-169199", '["RG', "1:5", "close the row"),
    ("abc311-d", "3 3\n###\n#..\n###\n", "3:3", "outer ring"),
    ("abc311-d", "3 3\n###\n###\n###\n", "3:2", "is a wall"),
    ("abc311-d", "2 2\n##\n##\n", "2:1", "at least 3x3"),
    ("swerc-2014-robots", "9 2 1 1\n1X\n", "1:1", "1 to 8 robots"),
    ("swerc-2014-robots", "2 2 1 1\n1X\n", "2:1", "mark it with '2'"),
    ("swerc-2014-robots", "1 3 1 1\n1X2\n", "2:3", "found '2'"),
    ("aoj-1144", "2 1\n23\n0 0\n", "2:2", "space between cells"),
    ("aoj-1144", "3 1\n2 3\n0 0\n", "2:4", "has 2 cells"),
    ("aoj-1144", "0 0\n1\n", "2:1", "after '0 0'"),
    ("boj-13460", "3 4\n####\n#RO#\n####\n", "2:1", "mark it with 'B'"),
]


@pytest.mark.parametrize(("problem", "text", "place", "cause"), BAD_INPUTS)
def test_bad_input_is_placed_and_explained(carom, problem, text, place, cause):
    run = carom("judge", problem, stdin=text)
    assert (run.code, run.out) == (2, "")
    assert f":{place}: " in run.err
    assert cause in run.err


@pytest.mark.usefixtures("plain_build")
def test_a_false_header_allocates_nothing(carom):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (128 << 20, 128 << 20))

    run = carom("judge", "boj-2665", stdin="65536\n" + "1" * 65536, preexec_fn=cap_memory)
    assert run.code == 2
    assert "ends after 1 row" in run.err


@pytest.mark.usefixtures("plain_build")
def test_a_large_maze_takes_under_a_byte_a_cell(binary, tmp_path):
    side = 8192
    with (tmp_path / "maze").open("w") as maze:
        maze.write(f"{side}\n")
        maze.writelines("01"[row != 5] * side + "\n" for row in range(side))
    # A small parent, since a child's peak counts what it inherited.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    with (tmp_path / "maze").open() as maze:
        command = [sys.executable, "-c", measure, binary, "judge", "boj-2665", "--memory-limit=256"]
        walls, kilobytes = map(int, subprocess.check_output(command, stdin=maze).split())
    assert walls == 1
    assert kilobytes * 1024 < side * side


def test_a_limit_exits_3(carom):
    text = "2000\n" + ("1" * 2000 + "\n") * 2000
    run = carom("judge", "boj-2665", "--memory-limit", "0.01", stdin=text)
    assert (run.code, run.out) == (3, "")
    assert "memory" in run.err


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "--list"),
        (["2665"], "did you mean boj-2665?"),
        (["boj-2665", "maze.txt"], "< FILE"),
        (["boj-2665", "--seed", "1"], "need --test"),
        (["boj-2665", "--test"], "needs a command"),
    ],
)
def test_usage_errors(carom, args, cause):
    run = carom("judge", *args)
    assert run.code == 2
    assert cause in run.err
