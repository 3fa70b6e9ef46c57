"""Fit a reply to the size of Slack's posts."""

from dataclasses import replace

from .message import Reply

# The most that a section block holds, which is also within the advised 4,000 of plain text.
LONGEST_POST = 3000
MOST_POSTS = 15
_CUT = "\n[cut short]"


def split_into_posts(reply: Reply) -> list[Reply]:
    """Split long text, at line ends where it can. Blocks and buttons go on the last post."""
    most = MOST_POSTS if reply.manner == "post" and not reply.blocks else 1
    pieces: list[str] = []
    rest = reply.text
    while len(rest) > LONGEST_POST and len(pieces) < most - 1:
        end = _break(rest, LONGEST_POST)
        pieces.append(rest[:end])
        rest = rest[end:].removeprefix("\n")
    if len(rest) > LONGEST_POST:
        rest = rest[: _break(rest, LONGEST_POST - len(_CUT))] + _CUT
    first = [replace(reply, text=piece, buttons=[]) for piece in pieces if piece.strip()]
    return [*first, replace(reply, text=rest)] if rest.strip() else first


def _break(text: str, limit: int) -> int:
    for separator in "\n ":
        if (end := text.rfind(separator, limit // 2, limit)) > 0:
            return end
    entity = text.rfind("&", limit - len("&amp"), limit)
    return entity if entity > 0 else limit
