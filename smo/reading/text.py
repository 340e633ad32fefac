"""A file as text, and messages that point into it."""

import io
import os
import re
import warnings
import zlib
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

type File = str | os.PathLike[str]

MAX_BYTES, MAX_ROW_BYTES = 2 * 10**9, 50 * 10**6
"""The most that a file and a row may hold, once unpacked."""

HEAD_BYTES = 2**15

PACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": "zstd"}

is_comment = re.compile(r"\s*#(\s|#|$)").match  # but "#N/A" is a cell


@dataclass(frozen=True)
class Text:
    """The contents of a file, and its name."""

    name: str
    content: bytes
    path: str | None = None
    """Where the same bytes can be read again, if anywhere."""

    @cached_property
    def lines(self) -> list[str]:
        """All the lines, so that lines[k] is row k + 1 in an editor."""
        try:
            return io.TextIOWrapper(io.BytesIO(self.content), "utf-8-sig").read().split("\n")
        except UnicodeDecodeError:
            raise self.error(
                "it is not UTF-8 text: save it as 'CSV UTF-8', or end its name in .gz if it is "
                "gzipped"
            ) from None

    @cached_property
    def head(self) -> Text:
        """The first lines: enough to show the format, however long each one is."""
        end = 0
        for _ in range(8):
            end = self.content.find(b"\n", end + HEAD_BYTES // 8) + 1 or len(self.content)
        return Text(self.name, self.content[:end])

    def sample(self) -> list[str]:
        """Return about 50 lines from all over the text, none of them blank or a comment."""
        filled = [line for line in self.lines if line.strip() and not is_comment(line)]
        return filled[:: max(1, len(filled) // 50)]

    def error(self, problem: str, row: int | None = None, column: int | None = None) -> ValueError:
        """Return the error to raise. Rows and columns count from 1."""
        return ValueError(self._at(problem, row, column))

    def warn(self, remark: str, row: int | None = None) -> None:
        """Tell the user of a choice that was made for them."""
        warnings.warn(self._at(remark, row, None), skip_file_prefixes=(os.path.dirname(__file__),))

    def _at(self, message: str, row: int | None, column: int | None) -> str:
        place = (f", row {row}" if row else "") + (f", column {column}" if column else "")
        return f"{self.name}{place}: {message}"


def load(path: File) -> Text:
    """Read a file, unpacking it if its name ends as one of `PACKERS`."""
    name = os.fspath(path)
    packer = PACKERS.get(os.path.splitext(name)[1].lower())
    module = import_module(f"compression.{packer}" if packer else "io")
    own_errors = [getattr(module, error, OSError) for error in ("LZMAError", "ZstdError")]
    parts: list[bytes] = []
    with module.open(name, "rb") as file:
        size = os.path.getsize(name)
        step = max(size, MAX_ROW_BYTES)  # a plain file comes in one part, which is never copied
        try:
            while size <= MAX_BYTES and (part := file.read(step)):
                if len(part) >= MAX_ROW_BYTES and b"\n" not in part and b"\r" not in part:
                    raise ValueError(f"{name}: a row is past the limit of 50 MB")
                parts.append(part)
                size = sum(map(len, parts))
        except (OSError, EOFError, zlib.error, *own_errors) as error:
            raise ValueError(f"{name}: it is damaged or cut short ({error})") from None
    if size > MAX_BYTES:
        raise ValueError(f"{name}: it holds more than the limit of 2 GB of text")
    real = os.path.realpath(name)  # of a pipe, it names no file
    return Text(name, b"".join(parts), real if not packer and os.path.isfile(real) else None)


def quoted(cell: str) -> str:
    """Return a cell as a message shows it: in quotes, on one line, and cut if long."""
    return repr(cell if len(cell) <= 40 else cell[:37] + "...")


def option(name: str, value: object) -> str:
    """Return an option as the command spells it, and as Python does."""
    return f"--{name} {value} (in Python, {name}={value!r})"
