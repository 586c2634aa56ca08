"""Packed files, JSON, other workbooks, and the faults that real files have."""

import bz2
import gzip
import io
import json
import lzma
import tracemalloc
import zipfile
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from lessonlib import InputError
from lessonlib.tables import sources
from tests.tables.reading import read_predictions
from tests.tables.test_reading_files import CLEAN, ROWS, assert_clean, read


@pytest.fixture
def save(tmp_path):
    def write(content):
        (tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "file"

    return write


def zipped(content, names=("folder/a.csv", "__MACOSX/folder/._a.csv")):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.mkdir("folder")
        for name in names:
            archive.writestr(name, content)
    return buffer.getvalue()


LINES = "".join(json.dumps(dict(zip(ROWS[0], row))) + "\n" for row in ROWS[1:])
PACKERS = [
    gzip.compress,
    bz2.compress,
    partial(bz2.compress, compresslevel=1),
    lzma.compress,
    zipped,
]


@pytest.mark.parametrize("pack", PACKERS)
def test_packed_files(pack, save, monkeypatch):
    for text in CLEAN, LINES:
        assert_clean(read(save(pack(text.encode()))))
    with pytest.raises(InputError, match="damaged"):
        read(save(pack(CLEAN.encode())[:-12]))
    monkeypatch.setattr(sources, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="when unpacked; the limit is 1,000"):
        read(save(pack(CLEAN.encode() * 100)))


def test_a_zip_of_two_files_names_them(save):
    with pytest.raises(InputError, match="'a.csv', 'b.csv'"):
        read(save(zipped(CLEAN, ["a.csv", "b.csv"])))


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        LINES.replace("\n", "\r"),
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        LINES.replace('"s": null, ', "").replace('"y": 0', '"y": "0"'),
        LINES.replace('"a"', '{"any": [1, "thing"]}').replace("null", "NaN"),
        LINES.replace('"b"', '"line\u2028break"'),
        json.dumps([dict(zip(ROWS[0], row)) for row in ROWS[1:]], indent=2),
        json.dumps({"run": 3, "cases": [dict(zip(ROWS[0], row)) for row in ROWS[1:]]}, indent=2),
        json.dumps({name: cells for name, *cells in zip(*ROWS)}, indent=1),
        pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_json(),
    ],
)
def test_json(text, save):
    assert_clean(read(save(text)))


def test_nested_fields(save):
    records = ({"meta": {"label": y}, "probs": [0, s]} for y, s, _ in ROWS[1:])
    path = save("\n".join(map(json.dumps, records)))
    found = read(path, label="meta.label", scores=["probs.1"])
    found.scores["s"] = found.scores["probs.1"]
    assert_clean(found)
    with pytest.raises(InputError, match="The columns are: 'meta.label', 'probs'"):
        read(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINES[:-9], "Line 4 is not valid JSON"),
        (
            json.dumps({"accuracy": 0.9, "s": 1}, indent=2),
            "one JSON object, with the fields 'accuracy'",
        ),
        (json.dumps(dict.fromkeys("ab", [{"y": 1, "s": 2}]), indent=2), "several tables"),
        (LINES.replace('"s": 0.9', '"s": [0.9]'), "a list .* 's.0'"),
        (f"```json\n{LINES}```", "Line 1 is not valid JSON"),
        (LINES + "[1]", "line 5 is not an object"),
        (LINES.replace("0.25", '"x1"'), "'x1' in line 2"),
    ],
)
def test_bad_json(text, message, save):
    with pytest.raises(InputError, match=message):
        read(save(text))


def test_xls_and_ods(tmp_path):
    sheet = (book := xlwt.Workbook()).add_sheet("Data")
    for i, row in enumerate([["A title"], *ROWS]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(tmp_path / "a.xls")
    pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_excel(tmp_path / "a.ods", index=False)
    for name in "a.xls", "a.ods":
        assert_clean(read(tmp_path / name))


@pytest.mark.parametrize("sheet", ["Data", "Other"])
def test_a_formatted_empty_cell_far_away(sheet, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Other"
    data = book.create_sheet("Data")
    for row in ROWS:
        data.append(row)
    book[sheet]["AZ1048576"].number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    assert_clean(read(tmp_path / "a.xlsx"))


@pytest.mark.parametrize(
    "text",
    [
        'y,s,ward\n1,0.9,North\n0,0.2,"\n0,0.95,"\n1,0.8,South\n',
        'text\ty\ts\nfine\t1\t0.9\n"He said\t0\t0.2\nno, no\t0\t0.9\nso"\t1\t0.4\nok\t0\t0.1\n',
        'y\ttext\ts\n1\tfine\t0.9\n0\t"quoted\t0.2\n1\tin"\t0.4\n0\tok\t0.1\n',
    ],
)
def test_quotes_that_swallow_rows_are_refused(text, save):
    with pytest.raises(InputError, match="on line 3 .* look like later rows"):
        read(save(text))


@pytest.mark.parametrize(
    "cell",
    [
        '"one\n' + "x" * 140_000 + '"',
        "\x1b[31mred\x1b[0m",
        '"Well, then\nyes, no, maybe\nso, be, it"',
    ],
    ids=["long", "coloured", "commas"],
)
def test_an_unused_column_may_hold_any_text(cell, save):
    for old in ",a", ",c":
        assert_clean(read(save(CLEAN.replace(old, f",{cell}"))))


@pytest.mark.parametrize(
    ("cell", "advice"),
    [("*0.99", "the number alone"), ("<3", "just below the limit"), ("inf", "beyond")],
)
def test_advice_never_loses_a_value(cell, advice, save):
    with pytest.raises(InputError, match=advice) as caught:
        read(save(CLEAN.replace("0.25", cell)))
    assert "empty" not in str(caught.value) and caught.value.__context__ is None


def test_a_group_named_nan_gets_a_note():
    frame = pd.DataFrame({"y": [0, 1], "s": [1, 2], "g": ["Nan", "Bo"]})
    found = read_predictions(frame, label="y", scores=["s"], group="g")
    assert found.notes == ["In column 'g', 'Nan' (1 row) is read as (blank)."]


def test_an_item_of_a_list_in_a_parquet_file(tmp_path):
    pd.DataFrame([(y, [0, s]) for y, s, _ in ROWS[1:]], columns=["y", "p"]).to_parquet(
        tmp_path / "a"
    )
    found = read(tmp_path / "a", scores=["p.1"])
    found.scores["s"] = found.scores["p.1"]
    assert_clean(found)


@pytest.mark.parametrize("seed", range(10))
def test_a_table_with_no_header(seed, save):
    rng = np.random.default_rng(seed)
    y = rng.choice([["0", "1"], ["cat", "dog"], ["TRUE", "FALSE"]][seed % 3], 40)
    columns = [y, rng.choice(["0.25", "1e-05", "NA", "0.7"], 40), [f"id{i}" for i in range(40)]]
    rows = list(zip(*columns[: 2 + seed % 2]))
    separator = rng.choice(list(",;\t "))
    path = save("\n".join(separator.join(row) for row in rows))
    for label, score in ("y", "s"), rows[4][:2]:
        with pytest.raises(InputError, match="no header"):
            read(path, label=label, scores=[score])


def test_numbers_for_a_header(save):
    found = read(save(CLEAN.replace("y,s,note", "0,1,2")), label="0", scores=["1"])
    assert found.positive.tolist() == [True, False, True, False]


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
def test_a_packed_file_past_a_limit_is_never_held_in_memory(pack, save, monkeypatch):
    monkeypatch.setattr(sources, "TRUSTED_BYTES", 20)
    monkeypatch.setattr(sources, "CHUNK_BYTES", 100_000)
    assert_clean(read(save(pack(CLEAN.encode()))))
    path = save(pack(b"y,s\n" + b"1,0.5\n" * 2_000_000))
    for limit, value in ("MAX_BYTES", 10_000_000), ("MAX_ROWS", 1_500_000):
        with monkeypatch.context() as patch, pytest.raises(InputError, match=f"is {value:,}"):
            patch.setattr(sources, limit, value)
            tracemalloc.start()
            read(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 2_000_000


@pytest.mark.parametrize("kind", [">i2", ">u4", ">i8", ">f4", ">f8"])
@pytest.mark.parametrize("index", [None, "y"])
def test_big_endian_numbers_are_read_as_any_others(kind, index):
    y, s = np.array([0, 1, 1, 0], kind), np.array([3, 300, 7, 1], kind)
    frame = pd.DataFrame({"s": s}, index=pd.Index(y, name="y"))
    found = read_predictions(frame if index else frame.assign(y=y), label="y", scores=["s"])
    assert found.positive.tolist() == [False, True, True, False]
    assert found.scores["s"].tolist() == [3, 300, 7, 1]
