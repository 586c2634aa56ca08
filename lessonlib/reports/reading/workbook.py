"""Excel workbooks."""

import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...metrics.errors import InputError
from .header import HEADER_ROWS, find_header, likeness, locate, note_title
from .table import Table, ask, filled_rows, fold, names, within

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_CELLS = 50_000_000
DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    LookupError,
    EOFError,
    RuntimeError,
)
LAST_CELL = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
ERROR_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]* t="e"[^>]*(?<!/)>.*?<(?:\w+:)?v>([^<]*)', re.S)
UNCALCULATED = re.compile(rb' r="([A-Z]+)(\d+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def read_workbook(path: Path, wanted: Sequence[str], sheet: str | None, notes: list[str]) -> Table:
    try:
        with zipfile.ZipFile(path) as archive, path.open("rb") as file:
            unpacked = sum(part.file_size for part in archive.infolist())
            within(unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
            book = CalamineWorkbook.from_filelike(file)
            sheets = {name: _rows(book, archive, name) for name in _candidates(book, sheet)}
    except DAMAGE:
        raise InputError(
            f"{path.name} is damaged, or is not an Excel workbook. Save it as .xlsx or CSV."
        ) from None
    name, top = _choose(sheets, wanted)
    rows = sheets[name]
    if len(book.sheet_names) > 1:
        notes.append(f"Read the sheet {name!r}; the workbook has {names(book.sheet_names)}.")
    note_title(rows[:top], notes)
    positions = locate(rows[top], wanted, notes)
    body = pd.DataFrame(rows, index=range(1, len(rows) + 1), dtype=object).iloc[top + 1 :]
    filled = filled_rows((body[i] for i in positions.values()), (body[i] for i in body))
    return Table({name: body[i][filled].rename(name) for name, i in positions.items()})


def _candidates(book: CalamineWorkbook, sheet: str | None) -> list[str]:
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    if sheet is None or not sheets:
        return [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
    every = [s.name for s in sheets]
    found = [name for name in every if name == sheet or fold(name) == fold(sheet)]
    if not found:
        problem = f"There is no sheet {sheet!r}. The sheets are: {names(every)}."
        raise ask(f"{problem} Choose one, as in", "sheet", every[0])
    return [sheet] if sheet in found else found


def _choose(sheets: dict[str, list[list[Any]]], wanted: Sequence[str]) -> tuple[str, int]:
    """The sheet that has the wanted columns, and the position of its header."""
    tops = {name: find_header(rows[:HEADER_ROWS], wanted) for name, rows in sheets.items() if rows}
    if not tops:
        raise InputError("The sheet is empty. It needs a header row, and one row for each case.")
    fit = {name: likeness(sheets[name][top], wanted) for name, top in tops.items()}
    whole = [name for name in fit if fit[name][0] == len(wanted)]
    if len(whole) > 1:
        problem = f"The sheets {names(whole)} all have these columns."
        raise ask(f"{problem} Choose one, as in", "sheet", whole[0])
    best = max(fit, key=fit.__getitem__)
    return best, tops[best]


def _rows(book: CalamineWorkbook, archive: zipfile.ZipFile, name: str) -> list[list[Any]]:
    """The cells from A1 on, as Excel shows them."""
    xml = _sheet_xml(archive, name)
    if last := LAST_CELL.search(xml, endpos=10_000):
        within(_column_number(last[1]) * int(last[2]), MAX_CELLS, "cells up to its last used one")
    sheet = book.get_sheet_by_name(name)
    rows = sheet.to_python(skip_empty_area=False)
    # calamine gives empty cells, which would pass for missing values, in place of errors such as
    # #DIV/0! and of formulas that were saved without a result.
    for sign, pattern, prefix in [(b' t="e"', ERROR_CELL, ""), (b"<f>", UNCALCULATED, "=")]:
        for letters, number, text in pattern.findall(xml) if sign in xml else []:
            i, j = int(number) - 1, _column_number(letters) - 1
            if i < len(rows) and j < len(rows[i]):
                rows[i][j] = prefix + text.decode()
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _sheet_xml(archive: zipfile.ZipFile, name: str) -> bytes:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    ids = {s.get("name"): v for s in sheets for key, v in s.items() if key.endswith("}id")}
    target = {link.get("Id"): link.attrib["Target"] for link in links}[ids[name]]
    return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))
