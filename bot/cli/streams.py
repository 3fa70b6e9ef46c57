"""Standard input and output."""

import codecs
import json
import re
import sys
from collections.abc import Iterator
from typing import Any

import click

from ..errors import WaypostError

_LONGEST_LINE = 10_000_000
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


def line_batches() -> Iterator[list[str]]:
    """Give the lines of standard input, as many at a time as have arrived."""
    decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
    rest = ""
    while chunk := sys.stdin.buffer.read1(2**18):  # type: ignore[union-attr]
        *lines, rest = (rest + decoder.decode(chunk)).split("\n")
        if len(rest) > _LONGEST_LINE:
            raise WaypostError(
                f"A line is over {_LONGEST_LINE:,} characters. Give one message a line."
            )
        if b"\0" in chunk[:4]:
            raise WaypostError("The input is not UTF-8 text. Save it as UTF-8.")
        yield [line.removesuffix("\r") for line in lines]
    if rest := rest + decoder.decode(b"", final=True):
        yield [rest.removesuffix("\r")]


def show(text: str) -> None:
    """Print text that people wrote, without letting it control the terminal."""
    click.echo(_CONTROL.sub("\ufffd", text))


def show_json(rows: list[dict[str, Any]]) -> None:
    click.echo("".join([json.dumps(row) + "\n" for row in rows]), nl=False)
