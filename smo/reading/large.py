"""A large, regular table, parsed by pandas once its first lines have shown the format."""

import io
import warnings
from collections.abc import Callable
from dataclasses import replace

import numpy as np
lazy import pandas as pd

from smo.reading.cells import Cells, Column
from smo.reading.grid import Grid
from smo.reading.labels import are_numbers
from smo.reading.numbers import decimal_mark, to_numbers
from smo.reading.text import Text, is_comment

LARGE = 2 * 10**6
"""Below this many bytes, importing pandas takes longer than doing without it."""
WIDE = 2000
"""From this many columns on, pandas is quicker on the whole table than on pieces of it."""


def to_large_grid(text: Text, to_grid: Callable[[Text], Grid], decimal: str | None) -> Grid | None:
    """Return what `to_grid(text)` would, with numbers already parsed, or None if it is irregular.

    pandas cannot say which cell is bad, and would fill or cut some, so those are left to `to_grid`.
    """
    if len(text.content) < LARGE or b"\0" in text.content:
        return None
    try:
        head = to_grid(text.head)
        numeric = {k: cells for k, cells in head.columns.items() if are_numbers(cells)}
        first, mark = head.row(0), decimal or decimal_mark(numeric.values(), head.separator)
        width = 1 + max(line.count(head.separator) for line in text.head.lines)
        width = max(width, *head.columns)  # with the empty columns
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(  # on several cores, given a path and no types for the numbers
                text.path or io.BytesIO(text.content),
                sep=r"\s+" if head.separator == " " else head.separator,
                decimal=mark,
                dtype={k: object for k in range(width) if k + 1 not in numeric} or None,
                skiprows=first - 1,
                header=None,
                engine="c",
                compression=None,
                na_filter=False,
                skipinitialspace=b'"' in text.content and b" " in text.content,  # slow, if needless
                low_memory=width < WIDE,
            )
        kinds = [dtype.kind for dtype in frame.dtypes]
        if not max(head.columns) <= len(kinds) <= width:
            return None
        if any(kinds[k - 1] not in "if" for k in numeric):
            return None
        for k in list(numeric)[:20]:  # a stray quotation mark above makes pandas skip too much
            start = to_numbers(numeric[k], mark)
            if not np.array_equal(start, frame[k - 1].iloc[: len(start)]):
                return None
    except ValueError:
        return None

    def row(i: int) -> int:
        return [n for n, line in enumerate(text.lines, 1) if n >= first and line.strip()][i]

    if width < WIDE:
        numbers = [frame[k - 1].to_numpy() for k in numeric]
    else:  # a Series for each column would take longer than a copy
        numbers = list(frame[[k - 1 for k in numeric]].to_numpy(float).T)
    if not all(np.isfinite(values).all() for values in numbers):
        return None
    columns: dict[int, Column] = dict(zip(numeric, numbers, strict=True))
    for k in set(range(1, len(kinds) + 1)) - numeric.keys():
        codes, distinct = pd.factorize(frame[k - 1].to_numpy())
        cells = Cells.of(text, [], k, [cell.strip() for cell in distinct])
        if any("\n" in cell or "\r" in cell or is_comment(cell) for cell in cells.values):
            return None
        if cells.values != [""] or k in head.columns:
            columns[k] = replace(cells, row=row, codes=cells.codes[codes])
    same = columns.keys() == head.columns.keys()
    return (
        replace(head, text=text, row=row, columns=dict(sorted(columns.items()))) if same else None
    )
