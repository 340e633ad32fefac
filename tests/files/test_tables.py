"""Tables as people save them give the numbers that were meant, or a message with the cause."""

import bz2
import gzip
import lzma
import re
import warnings
from compression import zstd

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import smo
from smo.reading import large
from smo.reading import text as reading_text

pytestmark = pytest.mark.filterwarnings("error")

X, Y = (part[:24] for part in smo.datasets.rbf_train())
WORDS = np.where(Y > 0, "disc", "outer ring")


def table(separator=",", labels=Y, form="{0}|{1}|{2}"):
    rows = (form.format(*x, label) for x, label in zip(X.tolist(), labels.tolist(), strict=True))
    return "".join(row.replace("|", separator) + "\n" for row in rows)


def with_row(k, row, text=None):
    lines = (text or table()).splitlines()
    lines[k - 1] = row
    return "\n".join(lines)


NUMBERED = {
    "tabs": table("\t"),
    "commas": table(),
    "commas and spaces": table(", "),
    "semicolons": table(";"),
    "bars": table("|"),
    "spaces": table(" "),
    "aligned": table(form="{0:12.6f}{1:12.6f}{2:5.0f} "),
    "tabs mixed with spaces": table(form="{0} {1}\t{2}"),
    "decimal commas": table(";").replace(".", ","),
    "decimal commas in tabs": table("\t").replace(".", ","),
    "decimal commas in spaces": table(" ").replace(".", ","),
    "decimal commas in quotes": table(form='"{0}"|"{1}"|"{2}"', separator="@")
    .replace(".", ",")
    .replace("@", ","),
    "exponents and plus signs": table(form="{0:.8E}|{1:+}|{2:+.0f}"),
    "typographic minus": table().replace("-", "−"),
    "byte-order mark": "\ufeff" + table(),
    "windows": table().replace("\n", "\r\n"),
    "old mac": table().replace("\n", "\r"),
    "blank lines": "\n\n" + table().replace("\n", "\n  \n"),
    "trailing separators": table().replace("\n", ",\n") + ",,,\n,,,\n",
    "an empty first column": table(form="|{0}|{1}|{2}"),
    "header": "x,y,kind\n" + table(),
    "numbers in the header": "400,410,label\n" + table(),
    "title": "Two rings, 2nd draw\n\n" + table(),
    "title in spaces": "Experiment 3 results\nx1 x2 y\n" + table(" "),
    "names with spaces": "first axis second axis ring\n" + table(" "),
    "export details": "Exported,2024-03-01,\nRows,24,\n,,\nx1,x2,y\n" + table(),
    "units": "x1,x2,label\ncm,cm,-\n" + table(),
    "sep line": "sep=;\n" + table(";"),
    "comments": "# 2 columns, 24 rows\n" + table() + "# the end\n",
    "savetxt": "# label,a,b\n" + table(form="{2}|{0}|{1}"),
    "savetxt in spaces": "# made today\n# a target b\n" + table(" ", form="{0}|{2}|{1}"),
    "savetxt in both": "# y,a,b\n" + table(" ", form="{2}|{0}|{1}"),
    "a bare hash": "#label,a,b\n" + table(form="{2}|{0}|{1}"),
    "a remark as long as a row": "# label comes last\n" + table(" "),
    "full width": table().translate(str.maketrans("0123456789.,-", "０１２３４５６７８９．，－")),
    "label named first": "Label,a,b\n" + table(form="{2}|{0}|{1}"),
    "label named in the middle": "a,target,b\n" + table(form="{0}|{2}|{1}"),
    "an unused column": "a,b,y,notes\n" + table().replace("\n", ",\n"),
}


@pytest.mark.parametrize("form", NUMBERED)
def test_every_form_gives_the_same_numbers(write, form):
    data = smo.read(write(NUMBERED[form]))
    assert data.X.tolist() == X.tolist()
    assert data.y.tolist() == Y.tolist()


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("header", ["", "a|b|where\n"])
@pytest.mark.parametrize(
    "pair",
    [("disc", "outer ring"), ("class 1", "class 2"), ("内", "外"), ("0", "null"), ("a", "A")],
)
def test_words_are_labels(write, separator, header, pair):
    labels = np.where(Y > 0, *pair)
    data = smo.read(write(header.replace("|", separator) + table(separator, labels)))
    assert data.X.tolist() == X.tolist()
    assert data.y.tolist() == labels.tolist()


def test_spellings_that_look_alike_are_one_label(write):
    text = "1,caf\u00e9 noir\n2, cafe\u0301 noir \n3,caf\u00e9\u00a0noir\n4,tea\n"
    assert smo.read(write(text)).y.tolist() == ["café noir"] * 3 + ["tea"]


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.csv.GZ", gzip.compress),
        ("a.bz2", bz2.compress),
        ("a.xz", lzma.compress),
        ("a.zst", zstd.compress),
    ],
)
def test_packed_files(write, name, pack):
    packed = pack(("\ufeff" + table()).encode())
    assert smo.read(write(packed, name)).X.tolist() == X.tolist()
    with pytest.raises(ValueError, match="cut short"):
        smo.read(write(packed[:-20], name))
    with pytest.raises(ValueError, match="damaged"):
        smo.read(write(table(), name))


def test_limits_are_stated(write, monkeypatch):
    for length, limit in (10_001, "10,000"), (200_000, "131,072"):
        with pytest.raises(ValueError, match=f"row 5.*limit .. {limit}"):
            smo.read(write(with_row(5, "0.1,0.2," + "x" * length, table(labels=WORDS))))
    y = smo.read(write("1,a\n2,a\n3," + "x" * 10_000)).y
    assert (y[-1], y.itemsize) == ("x" * 10_000, 8)
    monkeypatch.setattr(reading_text, "MAX_ROW_BYTES", 1000)
    monkeypatch.setattr(reading_text, "MAX_BYTES", 5000)
    for content, what in (b"0" * 2000, "a row is past"), (b"0,1\n" * 2000, "more than"):
        with pytest.raises(ValueError, match=f"{what} the limit"):
            smo.read(write(gzip.compress(content), "a.gz"))


def outcome(path):
    with warnings.catch_warnings(record=True, action="always") as notes:
        try:
            return [part.tolist() for part in smo.read(path)], [str(n.message) for n in notes]
        except ValueError as error:
            return str(error)


@pytest.mark.parametrize("form", NUMBERED)
@pytest.mark.parametrize("tail", ["", "1|2|3|4", "1|2", "1|nan|1", "# 1|2|1", "1,5|2|1", "1|2|7"])
def test_pandas_reads_a_large_file_as_a_small_one_is_read(write, monkeypatch, form, tail):
    separator = next((each for each in "\t;," if each in NUMBERED[form][-20:]), " ")
    last = NUMBERED[form].splitlines(keepends=True)[-5:]
    path = write(NUMBERED[form] + "".join(last) * 20 + tail.replace("|", separator))
    monkeypatch.setattr(reading_text, "HEAD_BYTES", 1000)
    wanted = outcome(path)
    monkeypatch.setattr(large, "LARGE", 0)
    assert outcome(path) == wanted


@pytest.mark.parametrize("wide", [large.WIDE, 0])
@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": " "}])
def test_a_large_file_is_parsed_by_pandas_to_the_last_bit(tmp_path, monkeypatch, options, wide):
    monkeypatch.setattr(large, "WIDE", wide)
    rng = np.random.default_rng(0)
    values = rng.normal(size=(20_000, 6)) * 10.0 ** rng.integers(-300, 300, (20_000, 6))
    frame = pd.DataFrame(values).add_prefix("x")
    frame = frame.assign(flag=values[:, 0] > 0, kind=rng.choice(["a b", "c"], len(frame)))
    frame.to_csv(tmp_path / "large.csv", index=False, **options)
    with monkeypatch.context() as patch:  # it is never split in Python
        patch.setattr("smo.reading.table._grid", lambda *args: large.to_large_grid(*args))
        data = smo.read(tmp_path / "large.csv")
    assert np.array_equal(data.X, frame.iloc[:, :-1].astype(float))
    assert data.y.tolist() == frame.kind.tolist()


@pytest.mark.parametrize("late", ["0.5", "1e3", "TRUE", "x", "", "9" * 19, "9" * 25, "1,2"])
def test_a_late_surprise_among_whole_numbers(write, monkeypatch, late):
    """pandas guesses the types, and for 5 MB or more it does so piece by piece."""
    rows = "".join(f"{k % 7},{k % 11},{'ab'[k % 2] * 300}\n" for k in range(18_000))
    path = write(f"p,q,label\n{rows}{late},1,{'a' * 300}\n")
    found = outcome(path)
    monkeypatch.setattr(large, "LARGE", np.inf)
    assert found == outcome(path)


def test_a_quotation_mark_in_a_comment_loses_no_row(write, monkeypatch):
    rows = "".join(f'{k / 7},{k % 5},"{"ab"[k % 2]}"\n' for k in range(5000))
    monkeypatch.setattr(large, "LARGE", 0)
    assert len(smo.read(write('# 5" discs,"big\n' + rows)).y) == 5000


def test_true_and_false_are_numbers_unless_they_are_the_labels(write):
    data = smo.read(write("TRUE,false,TRUE\nFALSE,True,FALSE\n"))
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 0], [0, 1]], ["TRUE", "FALSE"])


ARFF = """% a remark, with commas
@RELATION 'two things'

@ATTRIBUTE 'first, one' REAL
@attribute 400\tnumeric
@attribute kind {'it\\'s red', blue}
@DATA
% rows
"""


@pytest.mark.parametrize(
    "rows",
    [
        "1.5,0,'it\\'s red'\n0, 2, blue % last\n",
        "1.5 0 'it\\'s red'\n0 2 blue\n",
        "{0 1.5}\n{1 2,2 blue}\n",
    ],
)
def test_arff(write, rows):
    data = smo.read(write(ARFF + rows))
    assert (data.X.tolist(), data.y.tolist()) == ([[1.5, 0], [0, 2]], ["it's red", "blue"])
    assert smo.read(write(ARFF + rows), ignore="first, one").X.tolist() == [[0], [2]]
    with pytest.raises(ValueError, match=r"row 11, column 2: '\?'"):
        smo.read(write(ARFF + rows + "1,?,blue"))


@given(
    values=arrays(
        float,
        st.tuples(st.integers(2, 9), st.integers(1, 4)),
        elements=st.floats(allow_nan=False, allow_infinity=False),
    ),
    dialect=st.sampled_from([(",", "."), ("\t", "."), (";", ","), (" ", ".")]),
    header=st.booleans(),
)
def test_what_pandas_writes_comes_back_to_the_last_bit(tmp_path_factory, values, dialect, header):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    frame = pd.DataFrame(values).add_prefix("x").assign(y=np.arange(len(values)) % 2)
    frame.to_csv(path, sep=dialect[0], decimal=dialect[1], header=header, index=False)
    data = smo.read(path)
    assert data.X.tolist() == values.tolist()
    assert data.y.tolist() == frame.y.tolist()


@pytest.mark.parametrize("names", [None, ["a", "b", "c"]])
@pytest.mark.parametrize("index_label", [None, "Id"])
def test_the_row_numbers_of_pandas_are_not_a_feature(tmp_path, names, index_label):
    frame, path = pd.DataFrame(np.column_stack([X, Y]), columns=names), tmp_path / "frame.csv"
    frame.to_csv(path, index_label=index_label)
    with pytest.warns(UserWarning, match="only names the rows"):
        assert smo.read(path).X.tolist() == X.tolist()
    frame.to_csv(path, index=False)
    assert smo.read(path).X.tolist() == X.tolist()


@pytest.mark.parametrize("name", [str, lambda k: 7 * k % 100, "Car {}".format])
def test_the_row_names_of_r_are_not_a_feature(write, name):
    rows = (f'"{name(k)}" {line}' for k, line in enumerate(table(" ").splitlines(), 1))
    with pytest.warns(UserWarning, match="only names the rows"):
        assert smo.read(write('"a" "b" "c"\n' + "\n".join(rows))).X.tolist() == X.tolist()


def with_column(place, name, cells):
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "label": Y})
    frame.insert(place, name, cells)
    return frame.to_csv(index=False)


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("name", ["PatientId", "sample_id", "ID", "id no"])
@pytest.mark.parametrize("form", ["{}", "s{}"])
def test_a_column_named_as_ids_is_left_out(write, place, name, form):
    with pytest.warns(UserWarning, match=f"{name}.* only names the rows"):
        data = smo.read(write(with_column(place, name, [form.format(k**3) for k in range(24)])))
    assert data.X.tolist() == X.tolist()


COUNT, SHUFFLED = np.arange(24), np.random.default_rng(0).permutation(24)


@pytest.mark.parametrize("place", [0, 2, 3])
@pytest.mark.parametrize(
    "cells", [COUNT, 1000 + SHUFFLED, COUNT**2, 10**8 + SHUFFLED**5, COUNT.clip(1) * 1.0]
)
def test_ids_under_another_name_are_asked_about(write, place, cells):
    path = write(with_column(place, "case", cells))
    with pytest.raises(ValueError, match=f"'case'.* IDs.*--ignore {place + 1} .*--keep"):
        smo.read(path)
    assert smo.read(path, ignore="case").X.tolist() == X.tolist()
    assert smo.read(path, keep="case").X[:, min(place, 2)].tolist() == cells.tolist()


@pytest.mark.parametrize(("name", "cells"), [("acid", SHUFFLED**3), ("ID", COUNT / 7)])
def test_measurements_are_not_ids(write, name, cells):
    assert smo.read(write(with_column(0, name, cells))).X.shape == (24, 3)


@pytest.mark.parametrize(
    ("header", "column"), [("y,a,b", 0), ("# label,a,b", 0), ("x,y,b", 2), ("y,a,label", 2)]
)
def test_the_header_settles_two_columns_of_classes(write, header, column):
    rows = np.array([[k % 2, k / 7, k % 3] for k in range(9)])
    path = write("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    assert smo.read(path).y.tolist() == rows[:, column].tolist()


@pytest.mark.parametrize("row", [1, 7, 24])
@pytest.mark.parametrize(
    "cell", ["", "NaN", "-inf", "n/a", "#DIV/0!", "about 3", "1_000", "1e999", "(0.5)", "3 cm"]
)
@pytest.mark.parametrize("label", ["1", "disc"])
def test_a_bad_cell_is_named_even_in_the_first_row(write, row, cell, label):
    text = table(labels=WORDS if label == "disc" else Y)
    with pytest.raises(ValueError, match=rf"data.csv, row {row}, column 1: .*{re.escape(cell)}"):
        smo.read(write(with_row(row, f"{cell},0.5,{label}", text)))


REFUSED = [
    ("", "it is empty"),
    (",,\n,,\n", "is empty"),
    ("a,b,label\n", "no rows of plain numbers"),
    ("1\n2\n3\n", "a column of numbers and a column of labels"),
    (table().encode("utf-16"), "not UTF-8"),
    ("1,café\n2,thé\n".encode("latin-1"), "not UTF-8"),
    (gzip.compress(table().encode()), "gzipped"),
    ("Title\n\n" + with_row(2, "0.1,x,1"), "row 4, column 2: 'x'"),
    (with_row(1, "n/a,n/a,disc", table(labels=WORDS)), "row 1, column 1"),
    (with_row(1, "0.1 0.2 1"), "row 1: it has only '0.1 0.2 1'"),
    (with_row(1, "0.1,disc", table(labels=WORDS)), "row 1, column 2"),
    (with_row(5, "0.1,0.2,0.3,1"), "row 5: it has 4 cells"),
    (with_row(5, "0.1 1", table(" ")), "row 5: it has 2 cells"),
    (with_row(5, "0.1\t\t1", table("\t")), "row 5, column 2: the cell is empty"),
    (with_row(5, "0.1,0.2,"), "row 5, column 3: the cell is empty"),
    (with_row(5, "0.1,0.2,l"), "row 5, column 3: 'l'"),
    (with_row(5, "0.1,0.2,nan"), "row 5, column 3: 'nan'"),
    (with_row(5, "0.1,0.2,?", table(labels=WORDS)), "row 5, column 3: the label is missing"),
    (with_row(6, "0.1,0.2,NA", table(labels=WORDS)), "row 6, column 3: the label is missing"),
    (with_row(5, "0.1,0.2,Disc", table(labels=WORDS)), "row 5, column 3: .* only in case"),
    (with_row(5, "0.1,0.2,disc\0", table(labels=WORDS)), "row 5, column 3: .* control"),
    (with_row(5, '0.1,0.2,"disc', table(labels=WORDS)), "row 5: a quotation mark"),
    (with_row(5, "0,1;0.2;1", table(";")), "row 5, column 1: .* both points and commas"),
    ("a,b,c\n" + table() + "a,b,c\n" + table(), "row 26, column 1: 'a'"),
    (table() + "Total,3.5,2\n", "row 25, column 1: 'Total'"),
    ("400,410,kind\n" + table(labels=WORDS), "row 1, column 3: .* header"),
    ("a,b,label\n" + table(form="{0}|{1}|"), "row 2, column 3: the label is missing"),
    ("a,b,y\n" + table(labels=WORDS, form="{0} cm|{1} cm|{2}"), "row 2, column 1: .* cm"),
    ("a,b,y\n" + table(labels=WORDS, form="({0})|{1}-|{2}"), "row 2, column 1"),
    ("1 234\t5\t1\n2 345\t6\t0\n", "row 1, column 1: '1 234'"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refusals_name_the_cause(write, content, message):
    with pytest.raises(ValueError, match=message):
        smo.read(write(content))


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [("1,234\t1\n567\t0\n", 1234, 1.234), ("1.234;1\n567;0\n", 1.234, 1234)],
)
def test_a_number_with_two_readings_needs_the_decimal_mark(write, text, point, comma):
    with pytest.raises(ValueError, match=r"row 1, column 1: .*--decimal"):
        smo.read(write(text))
    assert smo.read(write(text), decimal=".").X.tolist() == [[point], [567]]
    assert smo.read(write(text), decimal=",").X.tolist() == [[comma], [567]]


@pytest.mark.parametrize("cells", ["1,234.5;2,000", "1.234,5;2.000", "1\xa0234,5;2\u202f000"])
def test_thousands_with_one_reading(write, cells):
    assert smo.read(write(f"{cells};1\n7;8;0\n")).X.tolist() == [[1234.5, 2000], [7, 8]]


def test_a_class_of_one_row_is_pointed_out(write):
    with pytest.warns(UserWarning, match="row 5: no other row has the label 'dsic'"):
        smo.read(write(with_row(5, "0.1,0.2,dsic", table(labels=WORDS))))


@pytest.mark.parametrize("label", [2, "2", -2, "kind", " KIND"])
def test_the_label_column_can_be_chosen(write, label):
    data = smo.read(write("a,Kind,b\n" + table(form="{0}|{2}|{1}")), label)
    assert (data.X.tolist(), data.y.tolist()) == (X.tolist(), Y.tolist())


@pytest.mark.parametrize("label", [0, 4, -4, "sort"])
def test_a_column_that_is_not_there(write, label):
    with pytest.raises(ValueError, match=r"from 1 to 3, or a name \('a', 'b', 'c'\)"):
        smo.read(write("a,b,c\n" + table()), label)


def test_a_column_of_text_must_be_ignored(write):
    path = write("who,a,b,label\n" + table(form="someone|{0}|{1}|{2}"))
    with pytest.raises(ValueError, match=r"row 2, column 1: .*--ignore 1"):
        smo.read(path)
    assert smo.read(path, ignore=["who"]).X.tolist() == X.tolist()


def test_labels_that_can_only_be_first_are_taken_and_announced(write):
    with pytest.warns(UserWarning, match="taken from column 1"):
        data = smo.read(write(table(" ", form="{2}|{0}|{1}")))
    assert (data.X.tolist(), data.y.tolist()) == (X.tolist(), Y.tolist())


@pytest.mark.parametrize(
    ("header", "row", "column"),
    [
        ("", lambda k: f"{k / 7},{k % 2},{k / 9}", 2),
        ("", lambda k: f"{k % 2},{k / 7},{k % 9}", 1),
        ("", lambda k: f"{k % 3},{k / 7},0", 1),
        ("", lambda k: f"{'ab'[k % 2]},{k / 7},{k % 3}", 1),
        ("sex,height,price\n", lambda k: f"{k % 2},{k / 7},{k / 9}", 1),
        ("y,x,kind\n", lambda k: f"{k % 3},{k / 7},{k % 2}", 1),
        ("a,y,kind\n", lambda k: f"{k / 7},{k % 3},{k % 2}", 2),
        ("y,age,sex\n", lambda k: f"{k / 9},{k / 7},{k % 2}", 1),
        ("class,age,survived\n", lambda k: f"{k % 3},{k / 7},{k % 2}", 1),
    ],
)
def test_a_doubt_about_the_labels_is_not_settled_by_a_guess(write, header, row, column):
    path = write(header + "\n".join(map(row, range(40))))
    with pytest.raises(ValueError, match=f"--label {column} "):
        smo.read(path)
    assert smo.read(path, column).X.shape == (40, 2)


def test_labels_stay_last_beside_features_that_look_like_classes(write):
    data = smo.read(write("0,0,0\n0,1,1\n1,0,1\n1,1,0\n"))
    assert data.y.tolist() == [0, 1, 1, 0]


def test_a_test_file_is_lined_up_by_name(write):
    train = write("a,b,c\n" + table())
    _, test = smo.read_pair(train, write("C;B;A\n" + table(";", form="{2}|{1}|{0}"), "test.csv"))
    assert (test.X.tolist(), test.y.tolist()) == (X.tolist(), Y.tolist())
    with pytest.raises(ValueError, match="no column 'b'"):
        smo.read_pair(train, write("a,d,c\n" + table(), "test.csv"))
    with pytest.raises(ValueError, match=r"it has 2 columns, and .* has 3"):
        smo.read_pair(train, write(table(form="{0}|{1}"), "test.csv"))


def test_a_short_test_file_follows_its_training_file(write):
    train = write(table(labels=np.where(Y > 0, "0", "yes"), form="{2}|{0}|{1}"))
    _, test = smo.read_pair(train, write("0,3,4\n", "test.csv"), label=1)
    assert (test.X.tolist(), test.y.tolist()) == ([[3, 4]], ["0"])
