import io
import json
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from records.layouts import LAYOUTS, each, rows, spin

from wagerlab import InputError
from wagerlab.records.reading import read_spins

FILES = Path(__file__).parent / "files"
SPINS = spin(45, 1)


def read(content, **options):
    return read_spins(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "wheel", "count", "first", "last"),
    [
        ("american-blank-lines.txt", "american", 60, "25 5 16 00 19", "9 4 00 19 32"),
        ("typed-at-the-table.txt", "european", 40, "2 17 28 35 35", "35 15 29 7 36"),
        ("colour-and-number.txt", "european", 30, "3 21 21 0 20", "6 11 24 8 22"),
        ("decoy-columns.csv", "american", 30, "18 12 5 00 2", "20 34 32 32 6"),
        ("portuguese-semicolons.csv", "european", 30, "7 0 28 30 1", "13 36 3 26 14"),
        ("feed-newest-first.json", "european", 12, "25 7 10 10 4", "8 18 9 31 30"),
        ("three-columns.txt", "european", 45, "13 23 24 0 34", "3 5 33 20 10"),
        ("trip-log.xlsx", "american", 30, "28 5 1 00 26", "34 23 3 3 19"),
    ],
)
def test_sample_files(name, wheel, count, first, last):
    recording = read_spins(FILES / name)
    spins = recording.pockets()
    assert (recording.wheel, len(spins), spins[:5], spins[-5:]) == (wheel, count, first.split(), last.split())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_back_its_spins(layout):
    for count in (20, 45, 1100):
        spins = spin(count, count)
        assert read(LAYOUTS[layout](spins)).pockets() == spins


@given(
    st.sampled_from(list(LAYOUTS)),
    st.integers(0, 10**6),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_any_saving_reads_the_same(layout, seed, encoding, line_end):
    spins = spin(60, seed)
    assert read(LAYOUTS[layout](spins).replace("\n", line_end).encode(encoding)).pockets() == spins


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((FILES / "typo.txt").read_bytes(), "63 on line 18 is no pocket"),
        ((FILES / "colours-only.csv").read_bytes(), "colours but no numbers"),
        ((FILES / "two-tables.csv").read_bytes(), "Either column.*`column`"),
        ("5\n37\n7", "37 on line 2.*00.*double_zero"),
        ("5\n1O\n7", "1O on line 2"),
        ("5\nOO\n7", "OO on line 2"),
        ("n,result\n1,5\n2,O\n3,7", "O on line 3"),
        (rows([9], ",", head="1,2,3,4,5,6,7,8,9\n")(SPINS), 'column="all"'),
        (each("bet,{other}\nresult,{p}", "event,number\n")(SPINS), "'bet' and others as 'result'"),
        ("5\n2.5\n7", "2.5 on line 2"),
        ("number,count\n" + "".join(f"{n},{n * 7 % 30}\n" for n in range(37)), "count of each number"),
        ("", "no spins"),
        ("a\n" * 100_000, "hardly a spin"),
        ('{"a":' * 10_000, "32 levels"),
        ('[{"n": 1}, {"n"', "broken on line 1"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("head", "foot"), [("Tables 1, 2, 3\n", ""), ("", "Dozens: 12 14 13\n"), ("", "1-18: 20\n19-36: 19\n")]
)
def test_titles_and_totals_are_skipped_and_listed(head, foot):
    recording = read(each("{p}", head, foot)(SPINS))
    assert recording.pockets() == SPINS
    assert [item.text for item in recording.reading.skipped] == (head + foot).splitlines()


def test_a_first_row_without_its_counter_and_a_name_like_a_total_are_spins():
    assert read(each("{i},{p}", "n,result\n")(SPINS).replace("\n1,", "\nn/a,")).pockets() == SPINS
    assert read(each("Hot Wheel,{p}", "name,number\n")(SPINS)).pockets() == SPINS


@pytest.mark.parametrize(
    "time",
    [
        "{t:%H.%M}",
        "{t:%H.%M.%S}",
        "{t:%d.%m.%Y %H.%M}",
        "{t:%d. %m. %Y %H:%M}",
        "{t:%d/%m %H:%M}",
        "{t:%H:%M:%S %d-%m-%Y}",
        "{t:%Y%m%d%H%M%S}",
        "{t:%d.%m.%y um %H:%M Uhr}",
        "{t:%a %b %d %Y %H:%M:%S GMT+0100 (Central European Standard Time)}",
        "46085.{i:04}",
    ],
)
@pytest.mark.parametrize("backwards", [False, True])
def test_the_order_is_found_from_times_however_they_are_written(time, backwards):
    recording = read(each(time + ";{p}", "Time;Number\n", backwards=backwards)(SPINS))
    assert (recording.pockets(), recording.reading.order_from, recording.notes) == (SPINS, "times", [])


def test_the_order_is_found_from_how_long_ago():
    text = "when,number\n20 sec ago,7\n2 min ago,30\n45 min ago,12\n1 hour ago,25\n"
    assert read(text).pockets() == ["25", "12", "30", "7"]


@pytest.mark.parametrize("widths", [[9], [9, 7]])
def test_numbers_over_a_grid_are_no_spins(widths):
    assert read(rows(widths, " ", head="1 2 3 4 5 6 7 8 9\n")(SPINS), column="all").pockets() == SPINS


@pytest.mark.parametrize("layout", ["rows with their length", "rows with their colours"])
def test_a_short_last_row_keeps_its_spins(layout):
    assert read(LAYOUTS[layout](SPINS[:42])).pockets() == SPINS[:42]


def test_two_lines_that_may_be_numbered_draw_a_note_whose_cure_works():
    text = "0 36 34 24 35 7\n1 24\n"
    assert [note.code for note in read(text).notes] == ["unclear-counter"]
    assert read(text, column="all").pockets() == text.split()


def test_options_settle_what_the_file_does_not():
    table = each("{other},{p}", "left,Right\n")(SPINS)
    assert read(table, column="right").pockets() == read(table, column=2).pockets() == SPINS
    assert read("5 37 7", double_zero=37, newest_first=True).pockets() == ["7", "00", "5"]
    with pytest.raises(InputError, match="00 on line 2 is no pocket of the european"):
        read("5\n00", wheel="european")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ((FILES / "fifteen-pockets.csv").read_bytes(), "few-pockets"),
        ("\n".join(",".join(SPINS[at : at + 6]) for at in range(30)), "overlapping-rows"),
        (" ".join(spin(200) + spin(200)[50:62]), "repeated-run"),
        (json.dumps({n: 14 + int(p) * 3 // 5 for n, p in enumerate(SPINS[:37])}), "few-pockets"),
        (json.dumps([{"date": f"2026-03-0{9 - n}", "spins": spin(9, n)} for n in range(4)]), "unclear-order"),
        (" ".join(spin(3000)).replace("00", "0"), "merged-zeros"),
        (each("{i},{p}", "id,number\n", backwards=True)(SPINS), "counts-down"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_suspect_data_draws_a_note(content, code):
    assert [note.code for note in read(content).notes] == [code]


@pytest.mark.parametrize("make", [list, iter, np.array, pd.Series, lambda s: pd.DataFrame({"number": s})])
def test_python_sources(make):
    assert read_spins(make(SPINS)).pockets() == SPINS


def test_the_sheet_with_spins_is_found_or_asked_for():
    cells = {f"C{row}": pocket for row, pocket in enumerate(SPINS, 3)}
    assert read(workbook(notes={"A1": "Table", "B1": 3}, log=cells)).pockets() == SPINS
    with pytest.raises(InputError, match="`sheet`"):
        read(two := workbook(monday=cells, tuesday=cells))
    assert read(two, sheet="Tuesday").reading.sheet == "tuesday"


def test_size_limits_hold_for_what_a_file_unpacks_to():
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 1_000_000)
    for content in (bomb.getvalue(), "1 " * 60_000):
        with pytest.raises(InputError, match="limit of 100,000 bytes"):
            read(content, most_bytes=100_000)
    with pytest.raises(InputError, match="too far apart"):
        read(workbook(corners={"A1": 1, "XFD1048576": 2}))
