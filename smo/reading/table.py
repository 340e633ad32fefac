"""Tables to points and labels."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import numpy as np

from smo._shared.arrays import Array
from smo._shared.strips import strips
from smo.datasets import Data
from smo.reading import arff
from smo.reading.cells import Cells
from smo.reading.columns import Key, choose
from smo.reading.grid import SEPARATORS, Grid, plain, to_grid
from smo.reading.labels import are_numbers, lone_row, to_words
from smo.reading.large import to_large_grid
from smo.reading.layout import Layout
from smo.reading.numbers import decimal_mark, to_numbers
from smo.reading.text import Text, quoted


def parse(
    text: Text, label: Key | None, ignore: Sequence[Key], keep: Sequence[Key], decimal: str | None
) -> tuple[Data, Layout]:
    """Return the data of a training table, and which columns it came from."""
    grid = _grid(text, to_grid, decimal)
    features, label = choose(grid, label, ignore, keep)
    numeric = are_numbers(grid.columns[label])
    data, mark = _data(grid, features, label, numeric, decimal)
    lone = lone_row(data.y if numeric else grid.columns[label])
    if lone is not None and np.sum(data.y == data.y[lone]) == 1:
        shown = f"{data.y[lone]:g}" if numeric else str(data.y[lone])
        remark = f"no other row has the label {quoted(shown)}"
        if lone == 0 and not grid.names and not numeric:
            cure = "if this is a header, name that column 'label', and if not, add one"
            raise text.error(f"{remark}: {cure}", grid.row(0), label)
        text.warn(f"{remark}, so it is a class by itself", grid.row(lone))
    header = list(grid.columns), list(grid.names.values()), grid.from_comment
    comma = mark == "," != grid.separator
    return data, Layout(text.name, numeric, label, features, *header, comma)


def parse_like(text: Text, layout: Layout, decimal: str | None, labelled: bool) -> Data:
    """Return the columns that the training table's layout names. y is empty unless `labelled`."""
    header = layout.header
    known = [plain(header[k]) for k in layout.features if header]
    lone_fractions = layout.decimal_comma and len(layout.features) == 1 and not labelled
    separators = SEPARATORS.replace(",", "") if lone_fractions else SEPARATORS
    split = partial(to_grid, known=known, separators=separators)
    grid = _grid(text, split, decimal)
    place = _match(grid, layout, labelled)
    label = place[layout.label] if labelled else None
    if label and not layout.numeric_labels and not isinstance(grid.columns[label], Cells):
        grid = split(text)  # pandas took these words for numbers
    features = [place[k] for k in layout.features]
    if not labelled and isinstance(cells := grid.columns[features[0]], Cells):
        _refuse_empty_rows(grid, len(cells))
    return _data(grid, features, label, layout.numeric_labels, decimal)[0]


def _refuse_empty_rows(grid: Grid, rows: int) -> None:
    """Skipping a row of empty cells would put every later label beside the wrong row."""
    blank = "" if grid.separator == " " else grid.separator
    for row, line in enumerate(grid.text.lines[: grid.row(rows - 1)], 1):
        is_empty = line.strip(" ") and not line.strip(f' "{blank}')
        if is_empty and row >= grid.row(0) - bool(grid.names):
            raise grid.text.error("its cells are all empty: fill them in, or remove the row", row)


def _grid(text: Text, split: Callable[[Text], Grid], decimal: str | None) -> Grid:
    if arff.recognises(text):
        return arff.to_grid(text)
    return to_large_grid(text, split, decimal) or split(text)


def _match(grid: Grid, layout: Layout, labelled: bool) -> dict[int, int]:
    """Return where each of the training table's columns is in this one."""
    wanted = [*layout.features, layout.label] if labelled else layout.features
    ours, theirs = ({k: plain(n) for k, n in each.items()} for each in (layout.header, grid.names))
    if ours and theirs and ours != theirs:
        place, counts = {name: k for k, name in theirs.items()}, Counter(theirs.values())
        once = {name for name, count in Counter(ours.values()).items() if count == 1}
        unmatched = [k for k in wanted if counts[ours[k]] != 1 or ours[k] not in once]
        if not unmatched:
            return {k: place[ours[k]] for k in wanted}
        renamed = labelled and not place.keys() & ours.values()
        in_order = list(theirs.values()) in (
            list(ours.values()),
            [name for k, name in ours.items() if k != layout.label],
        )
        if not (renamed or in_order or layout.from_comment or grid.from_comment):
            name = layout.header[unmatched[0]]
            problem = "no single column" if counts[plain(name)] else "no column"
            raise grid.text.error(f"it has {problem} {quoted(name)}, and {layout.name} has")

    readings = [layout.columns]
    if not labelled and max(grid.columns) != max(layout.columns):
        readings += [[k for k in layout.columns if k != layout.label], layout.features]
    fits = [columns for columns in readings if len(columns) == len(grid.columns)]
    if not fits:
        counts_differ = f"it has {len(grid.columns)} columns, and {layout.name} has"
        raise grid.text.error(f"{counts_differ} {len(layout.columns)} with its labels")
    if fits[0] is not layout.columns and len(fits[0]) == len(layout.features) + 1:
        raise grid.text.error(
            f"it has one column fewer than {layout.name}, which may be the labels or the column "
            "that was left out: give both files a header, or give only the features"
        )
    return dict(zip(fits[0], grid.columns, strict=True))


def _data(
    grid: Grid, features: list[int], label: int | None, numeric: bool, decimal: str | None
) -> tuple[Data, str]:
    """Return the data, and its decimal mark."""
    wanted = [*features, label] if label and numeric else features
    mark = decimal or decimal_mark((grid.columns[k] for k in wanted), grid.separator)
    X = _side_by_side([to_numbers(grid.columns[k], mark) for k in features])
    if not label:
        return Data(X, np.empty(0)), mark
    labels = grid.columns[label]
    y = np.array(to_numbers(labels, mark), float) if numeric else to_words(cast(Cells, labels))
    return Data(X, y), mark


def _side_by_side(columns: list[Array]) -> Array:
    """Return `np.column_stack(columns)`, made in blocks of rows that stay in the cache."""
    X = np.empty((len(columns[0]), len(columns)))
    for strip in strips(len(X), min(len(columns), 256), 2**16):
        X[strip] = np.array([column[strip] for column in columns]).T
    return X
