"""Read named columns from a delimited file, as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence

from bs4.dammit import UnicodeDammit

from .errors import KnowledgeError

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20


def decode(content: bytes) -> str:
    """Read UTF-8, UTF-16 with its byte order mark, or Windows-1252."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return re.sub(r"\r\n?", "\n", text or "")


def read_table(
    text: str, columns: Mapping[str, Sequence[str]]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Give (line number, row) for each row below the header that is not empty.

    `columns` maps each wanted column to the lower-case headings that it may have. The header is
    the first row that has them all, which also settles the separator.
    """
    for separator in _SEPARATORS:
        lines = io.StringIO(text)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            for header in reader:
                if positions := _find_columns(header, columns):
                    return _rows(lines, separator, reader.line_num, len(header), positions)
                if reader.line_num > _TITLE_ROWS:
                    break
        except csv.Error:  # With the wrong separator, a quote can swallow the whole file.
            continue
    raise KnowledgeError(f"no header row has the columns {' and '.join(map(repr, columns))}")


def _find_columns(header: list[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    headings = [cell.strip().rstrip(":").casefold() for cell in header]
    found = {}
    for column, names in columns.items():
        name = next((name for name in names if name in headings), None)
        if name is None:
            return {}
        if headings.count(name) > 1:
            raise KnowledgeError(f"two columns are named {name!r}; rename one")
        found[column] = headings.index(name)
    return found


def _rows(
    lines: io.StringIO, separator: str, header_line: int, width: int, positions: dict[str, int]
) -> Iterator[tuple[int, dict[str, str]]]:
    # Spaces after a closing quote are harmless, so the strict dialect is too strict. A quote
    # that is never closed shows instead by swallowing this extra last line.
    end = "\0"
    reader = csv.reader([*lines, "\n", end], delimiter=separator, skipinitialspace=True)
    line = header_line + 1
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                raise KnowledgeError(f"line {line} opens a quote that is never closed")
            if any(cells[width:]):
                raise KnowledgeError(
                    f"line {line} has more cells than the header; "
                    f"put quotes around text that holds {separator!r}"
                )
            cells += [""] * width
            row = {column: cells[position] for column, position in positions.items()}
            if any(row.values()):
                yield line, row
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise KnowledgeError(f"line {line}: {error}") from error
