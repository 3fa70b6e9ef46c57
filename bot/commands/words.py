"""Split a message into the words that commands are matched on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..markup import plain

Sort = Literal["word", "quoted", "user", "channel", "broadcast", "link", "emoji", "mark"]

_PICTURES = r"\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff"
_MARKS = r",;:!?()\u2013\u2014\u2026\u3002\uff01\uff0c\uff1f"
_PIECE = re.compile(
    rf"""
      (?P<quoted>    ```(?s:.+?)``` | `[^`\n]+` | "[^"\n]+" | \u201c[^\u201d\n]{{1,300}}\u201d
                   | (?<!\S)['\u2018][^'\u2019\n]{{1,300}}['\u2019](?!\w) )
    | (?P<user>      <@[^<>]+> )
    | (?P<channel>   <\#[^<>]+> )
    | (?P<broadcast> <![^<>]+> )
    | (?P<emoji>     :[a-z0-9_+'-]{{1,60}}: | :-?\) | [{_PICTURES}]+ )
    | (?P<mark>      [{_MARKS}\n] | \.+(?![\w/]) )
    | (?P<word>      (?: <[^<>]+> | &\w+; | [^\s.{_MARKS}{_PICTURES}] | (?:[.?]|:{{1,3}})(?=[\w/])
                       | \.(?=\.?/) | (?<=\d),(?=\d) )+ )
    """,
    re.VERBOSE,
)
_CONTRACTION = re.compile(r"(who|what|where|when|how)'s|(who|what)s")
_LINK = re.compile(r"<[a-z]+:[^<>]+>|https?://\S+")

BARE_ARTICLES = frozenset({"a", "an", "the"})
ARTICLES = BARE_ARTICLES | {"my", "our", "your", "this", "that"}


@dataclass(frozen=True, slots=True)
class Word:
    """`text` is what was typed, without markup or quotes; `key` is that in a comparable form."""

    text: str
    key: str
    sort: Sort
    start: int
    end: int
    source: str


def split(markup: str, *, most: int | None = None) -> list[Word]:
    """Split Slack markup. Past `most` words, the rest of the text is left in the last one."""
    words: list[Word] = []
    for piece in _PIECE.finditer(markup):
        if most is not None and len(words) >= most:
            return [*words, Word("", "", "mark", piece.start(), len(markup), markup)]
        sort: Sort = piece.lastgroup  # type: ignore[assignment]
        text = plain(piece[0])
        if sort == "quoted":
            text = text[3:-3].strip() if text.startswith("```") else text[1:-1]
        elif sort in ("user", "channel"):
            text = piece[0][2:-1].partition("|")[0]
        elif sort == "word" and _LINK.fullmatch(piece[0]):
            sort = "link"
        key = text.casefold().replace("\u2019", "'")
        if sort == "word" and (short := _CONTRACTION.fullmatch(key)):
            words.append(Word(text, short[1] or short[2], sort, piece.start(), piece.end(), markup))
            text = key = "is"
        words.append(Word(text, key, sort, piece.start(), piece.end(), markup))
    return words


def as_typed(words: Sequence[Word]) -> str:
    if len(words) == 1 and words[0].sort == "quoted":
        return words[0].text
    return plain(words[0].source[words[0].start : words[-1].end])


def keys(words: Sequence[Word]) -> str:
    """Join words for a pattern to read. What is not prose shows only as its sort."""
    return " ".join(w.key if w.sort in ("word", "mark") else f"<{w.sort}>" for w in words)


def without_article(words: Sequence[Word]) -> Sequence[Word]:
    has_article = len(words) > 1 and words[0].sort == "word" and words[0].key in ARTICLES
    return words[1:] if has_article else words


def stem(key: str) -> str:
    """A rough common form of a word's inflections."""
    for suffix in ("'s", "ies", "ing", "ed", "es", "s", "e", "y"):
        if key.endswith(suffix) and len(key) - len(suffix) >= 3 and not key.endswith("ss"):
            key = key.removesuffix(suffix)
            break
    return key[:-1] if len(key) > 3 and key[-1] == key[-2] else key
