"""Cells to numbers, with a point or a comma as the decimal mark."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np

from smo._shared.arrays import Array
from smo.reading.cells import Cells, Column
from smo.reading.text import option, quoted

TRUTH = {"true": 1.0, "false": 0.0}

_ASCII = str.maketrans("０１２３４５６７８９．，：＋－−ｅＥ", "0123456789.,:+--eE")
_NO_BREAK = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3}(?![\d:]))")  # between thousands
_NUMERIC = re.compile(
    r"[-+]?(([.,]?\d++([.,]\d++|\s\d{3}(?!\d))*+\.?)(e[-+]?\d++)?|nan|inf|infinity)", re.I
)
_OTHER = {".": ",", ",": "."}
_GROUPED = {  # as in 1,234.5, for each decimal mark
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{other}]\d{{3}})+([{mark}]\d*)?").fullmatch
    for mark, other in _OTHER.items()
}


def to_ascii(cell: str) -> str:
    """Replace full-width digits and signs and the typographic minus, and close up thousands."""
    return cell if cell.isascii() else _NO_BREAK.sub("", cell.translate(_ASCII))


def looks_numeric(cell: str) -> bool:
    """Say whether this is a number, in any of the ways that people group and mark its digits."""
    return bool(_NUMERIC.fullmatch(to_ascii(cell)))


def is_word(cell: str) -> bool:
    """Say whether a cell holds something other than a number, TRUE or FALSE."""
    return bool(cell) and not looks_numeric(cell) and cell.lower() not in TRUTH


def number(cell: str, mark: str = ".") -> float:
    """Return the value of a cell, or NaN if it has none."""
    cell = to_ascii(cell)
    if _OTHER[mark] in cell:
        if not _GROUPED[mark](cell):
            return math.nan
        cell = cell.replace(_OTHER[mark], "")
    try:
        return math.nan if "_" in cell else float(cell.replace(mark, "."))
    except ValueError:
        return TRUTH.get(cell.lower(), math.nan)


def to_numbers(column: Column, mark: str) -> Array:
    """Return a column as numbers, or name its first cell that is not a finite number."""
    if not isinstance(column, Cells):
        return column
    values = _all_numbers(column.values, mark)
    finite = np.isfinite(values)
    if not finite.all():
        cell = column.values[column.codes[finite[column.codes].argmin()]]
        problem = f"{quoted(cell)} is not a finite number" if cell else "the cell is empty"
        if finite.any():
            cure = "correct it, or remove the row"
        else:
            cure = f"write the column as plain numbers, or pass {option('ignore', column.column)}"
        raise column.error(f"{problem}: {cure}", cell)
    return values[column.codes]


def _all_numbers(cells: list[str], mark: str) -> Array:
    joined = "".join(cells)
    if "_" not in joined and _OTHER[mark] not in joined:
        with suppress(ValueError):
            return np.array(cells, float)  # the same as below, in a quarter of the time
    return np.array([number(cell, mark) for cell in cells])


def decimal_mark(columns: Iterable[Column], separator: str) -> str:
    """Return the one decimal mark that these columns use. Refuse to guess what 1,234 means."""
    texts = [column for column in columns if isinstance(column, Cells)]

    def marked(mark: str) -> Iterator[tuple[str, Cells]]:
        for column in texts:
            if mark in to_ascii("".join(column.values)):
                for cell in column.values:
                    if mark in to_ascii(cell) and looks_numeric(cell):
                        yield cell, column

    cure = f"correct it, or give the decimal mark, as in {option('decimal', ',')}"
    used = [mark for mark in ".," if any(marked(mark))]
    if len(used) == 2:
        for cell, _ in marked(","):  # 1,234.5 can be read in only one way
            for mark in ".,":
                if "." in cell and _GROUPED[mark](cell):
                    return mark
        cell, column = min((list(marked(mark)) for mark in ",."), key=len)[0]
        problem = f"the numbers hold both points and commas, as {quoted(cell)} shows"
        raise column.error(f"{problem}: {cure}", cell)
    expected = "," if separator == ";" else "."
    mark = used[0] if used else expected
    if mark != expected and all(_GROUPED[expected](to_ascii(cell)) for cell, _ in marked(mark)):
        cell, column = next(marked(mark))
        raise column.error(f"{quoted(cell)} may be in thousands or a fraction: {cure}", cell)
    return mark
