import json
import re
from pathlib import Path

import networkx as nx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

import xlmaze
from tests.support.commands import assert_refused
from tests.support.mazes import assert_shortest, essence, filled, only_maze, read_borders
from xlmaze.choices import GENERATORS, STYLES

SIDE = st.one_of(st.integers(1, 3), st.integers(1, 14))


def ring(name="ring.png", mode="L"):
    picture = Image.new(mode, (120, 100), "white" if mode == "L" else (0, 0, 0, 0))
    ImageDraw.Draw(picture).ellipse((10, 10, 110, 90), outline="black", width=22)
    picture.save(name)
    return name


def assert_reads_back(made):
    report = xlmaze.inspect(made.output)
    assert not report.skipped
    for number, result in enumerate(report.mazes):
        puzzle = made.mazes[number % len(made.mazes)]
        assert essence(result) == essence(puzzle.solve())
        assert result.solved
    return report


def test_the_default_is_a_finished_page_that_any_program_can_read():
    made = xlmaze.generate("maze.xlsx", seed=4)
    book = openpyxl.load_workbook("maze.xlsx")
    sheet = book.active
    maze = read_borders(sheet, "B2:K11")
    assert nx.is_tree(maze)
    assert_shortest(only_maze("maze.xlsx"), maze, (2, 2), (11, 11))
    assert (sheet["A2"].value, sheet["L11"].value, sheet["B2"].border.left.style) == (
        "S",
        "G",
        None,
    )
    assert (sheet.sheet_view.showGridLines, sheet.sheet_properties.pageSetUpPr.fitToPage) == (
        False,
        True,
    )
    assert sheet.column_dimensions["B"].width * 7 == pytest.approx(
        sheet.row_dimensions[5].height / 0.75, abs=1
    )
    assert (book.custom_doc_props["xlmaze seed"].value, made.seed) == ("4", 4)
    assert "seed 4" in sheet["A13"].value


@settings(max_examples=250)
@given(
    st.sampled_from(GENERATORS),
    st.sampled_from(STYLES),
    st.tuples(SIDE, SIDE),
    st.integers(0, 9999),
    st.sampled_from([0, 0, 0.3, 0.6, 1]),
    st.sampled_from([".xlsx", ".xlsx", ".txt"]),
    st.sampled_from([None, None, "S", "■", "Exit", "1"]),
)
def test_whatever_is_generated_reads_back(algorithm, style, size, seed, share, suffix, title):
    more = {"density": share * 0.9} if algorithm == "scatter" else {"loops": share}
    more |= {"algorithm": algorithm, "style": style, "size": size, "seed": seed, "title": title}
    assert_reads_back(xlmaze.generate(f"maze{suffix}", force=True, **more))


@pytest.mark.parametrize("suffix", [".xlsx", ".txt"])
@pytest.mark.parametrize("style", STYLES)
def test_a_book_with_answers_reads_back(style, suffix):
    made = xlmaze.generate(
        f"book{suffix}", count=3, answers=True, style=style, difficulty="easy", seed=8
    )
    assert len(assert_reads_back(made).mazes) == 6
    assert essence(made.mazes[2].solve()) == essence(
        xlmaze.generate(style=style, difficulty="easy", seed=10).mazes[0].solve()
    )


def test_only_answer_sheets_show_the_route():
    made = xlmaze.generate("book.xlsx", count=2, answers=True, paper="letter")
    book = openpyxl.load_workbook("book.xlsx")
    assert book.sheetnames == ["Maze 1", "Maze 2", "Answer 1", "Answer 2"]
    assert (filled(book["Maze 2"]), filled(book["Answer 2"])) == (
        set(),
        set(made.mazes[1].solve().route),
    )
    assert {sheet.page_setup.paperSize for sheet in book} == {1}


@pytest.mark.parametrize("suffix", [".xlsx", ".txt"])
@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=8)
@given(st.integers(8, 30), st.integers(0, 999), st.sampled_from(["L", "RGBA"]))
def test_a_masked_maze_reads_back(style, suffix, side, seed, mode):
    options = {"mask": ring(mode=mode), "size": side, "style": style, "seed": seed, "force": True}
    assert_reads_back(xlmaze.generate(f"ring{suffix}", **options))


def test_a_mask_is_filled_and_its_hole_is_not():
    result = xlmaze.generate(mask=ring(), size=20).mazes[0].solve()
    floor = result.maze.graph.layout.floor
    assert floor.shape == (16, 20)
    assert [floor[0, 0], floor[8, 10], floor[8, 1], floor[1, 10]] == [False, False, True, True]
    assert result.statistics["unreachable"] == 0


def test_loops_open_that_share_of_the_dead_ends():
    perfect, half, full = (
        xlmaze.generate(size=40, seed=1, loops=f).mazes[0].solve().statistics for f in (0, 0.5, 1)
    )
    assert (perfect["loops"], full["dead_ends"]) == (0, 0)
    assert half["dead_ends"] == pytest.approx(perfect["dead_ends"] / 2, rel=0.1)


def test_scatter_has_its_density():
    facts = xlmaze.generate(size=100, algorithm="scatter", seed=1).mazes[0].solve().statistics
    assert facts["open_cells"] == pytest.approx(7500, abs=150)


@pytest.mark.parametrize("seed", range(3))
def test_hard_scatter_measures_harder_than_easy(seed):
    def measure(difficulty):
        xlmaze.generate(
            "m.xlsx", size=12, algorithm="scatter", seed=seed, difficulty=difficulty, force=True
        )
        return only_maze("m.xlsx").statistics["difficulty"]

    assert measure("easy") < measure("medium") < measure("hard")


def test_difficulty_counts_moves_and_wrong_turnings():
    xlmaze.generate("m.xlsx", algorithm="prim", seed=3)
    maze = read_borders(openpyxl.load_workbook("m.xlsx").active, "B2:K11")
    route = nx.shortest_path(maze, (2, 2), (11, 11))
    turnings = sum(near not in route for cell in route[:-1] for near in maze[cell])
    assert only_maze("m.xlsx").statistics["difficulty"] == len(route) - 1 + 4 * turnings


@pytest.mark.parametrize("title", ["=1+1", "{=SUM(A1)}", "http://example.com", "<r>&</r>", "迷路"])
def test_a_title_stays_text(title):
    xlmaze.generate("maze.xlsx", title=title)
    cell = openpyxl.load_workbook("maze.xlsx").active["A1"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (title, "s", None)


def test_the_printed_seed_gives_the_same_maze(run):
    seed = re.search(r"seed (\d+)", run("generate", "a.txt")[1])[1]
    assert json.loads(run("generate", "b.txt", "--seed", seed, "--json")[1])["seed"] == int(seed)
    assert Path("a.txt").read_text() == Path("b.txt").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 0x5", "not a size"),
        ("--size 5by5", "not a size"),
        ("--size 6000x6000", "the limit is"),
        ("--size 3000x3000 --style fills", "the limit is"),
        ("--size 1x20000", "limit of a sheet"),
        ("--size 2x9000 --algorithm wilson", "5,000 cells a side"),
        ("--loops 2", "from 0 to 1"),
        ("--loops nan", "from 0 to 1"),
        ("--density 0.3", "only for"),
        ("--count 0", "from 1"),
        ("--seed -1", "whole number"),
        ("--mask ring.png --algorithm eller", "only fill a rectangle.*backtracker"),
        ("--mask taken.xlsx", "not a picture"),
        ("--mask white.png", "no dark shape"),
    ],
)
def test_refusals(run, options, cause):
    ring(), Image.new("L", (9, 9), "white").save("white.png"), Path("taken.xlsx").write_text("mine")
    assert_refused(run, cause, "generate", "new.xlsx", *options.split())


def test_an_existing_file_needs_force(run):
    Path("taken.xlsx").write_text("mine")
    assert_refused(run, "--force", "generate", "taken.xlsx")
    assert run("generate", "taken.xlsx", "--force")[0] == 0


@pytest.mark.parametrize("size", ["10x10", "15x60", "150x100"])
def test_each_maze_prints_on_one_page_that_it_fills(libreoffice, size):
    xlmaze.generate("book.xlsx", size=size, answers=True)
    pages = libreoffice.pages("book.xlsx")
    left, _, right, _ = ImageOps.invert(pages[0]).getbbox()
    assert len(pages) == 2
    assert right - left > 0.65 * pages[0].width
