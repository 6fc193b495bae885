"""Logs that are cut, padded or mangled: each reads rightly, or is refused with the cause."""

import io
from pathlib import Path
from random import Random

import pytest
from records.layouts import LAYOUTS, spin

from wagerlab import InputError
from wagerlab.records.reading import read_spins

FILES = Path(__file__).parent / "files"
HEADERS = [
    "n,number",
    "n,time,number,bet",
    "number,bet,colour",
    "bet,number",
    "n,number,colour",
    "time,number",
]


def read(text, **options):
    """Return the spins, or the error."""
    try:
        return read_spins(io.StringIO(text), **options).pockets()
    except InputError as error:
        assert error.code != "bad-input"
        return error


def log(header, spins, chance):
    def cell(name, at):
        cells = {"n": at + 1, "time": f"21:{at:02}", "number": spins[at], "bet": chance.choice([5, 10, 20])}
        return str(cells.get(name, "red"))

    return [header.split(","), *([cell(name, at) for name in header.split(",")] for at in range(len(spins)))]


@pytest.mark.parametrize("name", ["short-rows.csv", "uneven-columns.csv"])
def test_two_nights_of_unequal_length(name):
    text = (FILES / name).read_text()
    friday, saturday = read(text, column="friday"), read(text, column="saturday")
    assert (len(friday), friday[-3:], len(saturday), saturday[-3:]) == (
        40,
        ["12", "21", "0"],
        15,
        ["24", "18", "14"],
    )
    assert read(text).code == "which-column"
    with_units = text.replace("\n", "\n" + "-," * text.split()[0].count(",") + "-\n", 1)
    assert read(with_units, column="saturday") == saturday


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_gets_its_message_and_no_warning(content, caplog):
    with pytest.raises(InputError, match="no spins"):
        read_spins(io.BytesIO(content))
    assert not caplog.records


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " ", "   "])
def test_columns_of_unequal_length_are_never_mixed(delimiter):
    for seed in range(30):
        chance = Random(seed)
        names = ["friday", "saturday", "sunday"][: chance.choice([2, 3])]
        nights = [spin(length, seed + length) for length in chance.sample(range(4, 60, 2), len(names))]
        rows = [
            [night[at] if at < len(night) else "" for night in nights] for at in range(max(map(len, nights)))
        ]
        lines = [delimiter.join(row).rstrip(delimiter if seed % 3 else "") for row in rows]
        assert isinstance(read("\n".join(lines)), InputError), seed
        text = "\n".join([delimiter.join(names), *lines])
        assert read(text).field == "column", seed
        for name, night in zip(names, nights, strict=True):
            found = read(text, column=name)
            assert found == night or (not delimiter.strip(" ") and isinstance(found, InputError)), seed


@pytest.mark.parametrize("header", HEADERS)
def test_a_row_with_a_cell_more_or_less_gives_no_false_spin(header):
    for seed in range(40):
        chance, spins = Random(seed), spin(30, seed)
        rows, at = log(header, spins, chance), chance.randrange(1, 29)
        row = rows[at + 1]
        if seed % 2:
            del row[chance.randrange(len(row))]
        else:
            row.insert(chance.randrange(len(row) + 1), chance.choice(["", "7", "x"]))
        try:
            recording = read_spins(io.StringIO("\n".join(map(",".join, rows))))
        except InputError as error:
            assert f"line {at + 2} " in str(error).lower(), row
        else:
            skipped = [item.where for item in recording.reading.skipped]
            assert recording.pockets() == spins or (
                recording.pockets() == spins[:at] + spins[at + 1 :] and skipped == [f"line {at + 2}"]
            ), row


@pytest.mark.parametrize("header", HEADERS)
def test_a_log_that_is_cut_or_padded_keeps_its_spins(header):
    for seed in range(20):
        chance, spins = Random(seed), spin(40, seed)
        lines = [",".join(row) + "," * chance.randrange(3) * (seed % 2) for row in log(header, spins, chance)]
        kept = chance.randrange(15, 41)
        text = "".join(line + chance.choice(["\n", "\n", "\n\n", " \n,,\n"]) for line in lines[: kept + 1])
        assert read(text) == spins[:kept], seed


def test_no_damage_crashes_the_reader():
    chance = Random(1)
    for layout in LAYOUTS.values():
        lines = layout(spin(25, 1)).split("\n")
        for _ in range(4):
            cut = [
                line[: chance.randrange(len(line) + 1)] if chance.random() < 0.6 else line for line in lines
            ]
            cut[chance.randrange(len(cut))] += "".join(chance.choices('0123456789,;\t"[]{}:.-R ', k=6))
            found = read("\n".join(cut), column=chance.choice([None, None, 1, 2, 3, "all"]))
            assert isinstance(found, InputError) or 0 < len(found) <= len("".join(cut))


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
@pytest.mark.parametrize("width", [2, 3, 4])
def test_short_unnamed_rows_are_read_row_by_row_and_say_so(width, delimiter):
    spins = spin(61)
    text = "\n".join(delimiter.join(spins[at : at + width]) for at in range(0, 61, width))
    recording = read_spins(io.StringIO(text))
    assert (recording.pockets(), [note.code for note in recording.notes]) == (spins, ["row-by-row"])
    assert read(text.rpartition("\n")[0], column=2) == spins[1::width]


def test_spins_in_a_spreadsheets_scientific_format_are_not_dropped():
    assert read("8E+00,36,4\n1.6E+01,7,31\n2.8E+01,30,24") == [
        "8",
        "36",
        "4",
        "16",
        "7",
        "31",
        "28",
        "30",
        "24",
    ]
