"""Convert between Slack's markup and plain text."""

import re

_TAG = re.compile(r"<((?:[@#!]|[a-z][a-z0-9+.-]{0,20}:)[^<>|\n]*)(?:\|([^<>\n]*))?>")
_NOT_SAID = re.compile(r"^(?:&gt;&gt;&gt;(?s:.*)|&gt;.*|>.*)|(?<!\S)~[^~\n]+~(?!\w)", re.MULTILINE)
_CODE = re.compile(r"```(?s:.+?)```|`[^`\n]+`")


def escape(text: str) -> str:
    """Make text inert in a post: it can then mention nobody, and disguise no link."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def code(text: str) -> str:
    """Show text as inline code that it cannot break out of."""
    return "`" + escape(text).replace("`", "\u02cb").replace("\n", "\u23ce") + "`"


def quote(text: str) -> str:
    return "\n".join(f"> {line}" for line in escape(text).split("\n"))


def own_words(markup: str) -> str:
    """Leave out what is quoted or struck through, which the writer is not saying."""
    return _NOT_SAID.sub("", markup)


def mentions(markup: str, user: str) -> bool:
    """Tell whether the writer mentions a user, other than in a quote or in code."""
    mention = re.compile(rf"<@{re.escape(user)}[|>]")
    return bool(mention.search(markup) and mention.search(own_words(_CODE.sub("", markup))))


def plain(markup: str) -> str:
    """Give what the person typed: no link markup, no entities, no non-breaking spaces."""
    text = _TAG.sub(_untag, markup).replace("\u00a0", " ")
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _untag(tag: re.Match[str]) -> str:
    target, label = tag[1], tag[2]
    if target.startswith("#"):
        return f"#{label}" if label else target
    if target.startswith("@"):
        return target
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    # Slack links a typed address to itself. Under any other label, the address is the content.
    return label if label and target.endswith(label) else target
