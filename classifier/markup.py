"""Reduce a Slack message to the words that decide its label."""

import re

START, END = "[start]", "[end]"
MARKS = (
    START,
    END,
    "[block]",
    "[code]",
    "[quote]",
    "[user]",
    "[channel]",
    "[link]",
    "[emoji]",
    "[newline]",
)

# An ask opens or closes a long message. Reading only this many characters from each end
# bounds the time that any message can take.
READ_FROM_EACH_END = 1000

_MARKUP = re.compile(
    r"""
      (?P<block>   ```(?s:.+?)``` )
    | (?P<code>    `[^`\n]+` )
    | (?P<quote>   ^(?:&gt;&gt;&gt;(?s:.*) | &gt;.* | >[ ].*) )
    | (?P<user>    <[@!][^<>\n]+> )
    | (?P<channel> <\#[^<>\n]+> )
    | (?P<link>    <(?:https?|mailto|tel):[^<>\n]+> | https?://[^\s<>]*[^\s<>?!.,)] )
    | (?P<emoji>   (?<![0-9A-Za-z]):[a-z0-9_+'-]{1,60}: )
    | (?P<newline> \n+ )
    """,
    re.VERBOSE | re.MULTILINE,
)
# Most messages hold no markup, and finding that out is ten times cheaper than the full scan.
_MAY_HOLD_MARKUP = re.compile(r"[`<>&:\n]")


def split_words(text: str) -> list[str]:
    """Split on white space, with a mark in place of each mention, link, emoji, code or quote."""
    if _MAY_HOLD_MARKUP.search(text):
        text = _MARKUP.sub(lambda match: f" [{match.lastgroup}] ", text.strip())
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    if len(text) > 2 * READ_FROM_EACH_END:
        text = f"{text[:READ_FROM_EACH_END]} [newline] {text[-READ_FROM_EACH_END:]}"
    return [START, *text.split(), END]
