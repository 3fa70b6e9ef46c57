"""Decide what the knowledge base has to say to a message."""

import re
from textwrap import shorten

from .decision import Step
from .library import Library
from .markup import escape, plain, quote
from .message import Message

_NOT_PROSE = re.compile(r"<[@!][^<>]*>|(?<!\S):[a-z0-9_+-]{1,60}:")
_PROBLEM = re.compile(
    r"""n[o'\u2019]t\b | \b(?: cant | wont | doesnt | isnt | never | no | unable | keeps? | fail\w*
      | errors? | broke\w* | down | stuck | slow | lost | forgot\w* | locked | expired | missing
      | crash\w* | drop\w* | stopped | issues? | problems? | trouble | denied | rejected | stolen
      | dead | died | frozen? | wrong | need )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SOLVED = re.compile(
    r"""\b(?: fixed | solved | resolved | sorted | works | working\ (?:now|again) | never\ ?mind
      | nvm | no\ (?:more|longer|problems?|issues?|worries) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# A report asked for nothing, so sharing a topic with a passage is not enough.
_LEAST_SCORE_FOR_REPORT = 0.6


def reports_problem(message: Message) -> bool:
    return bool(_PROBLEM.search(message.text)) and not _SOLVED.search(message.text)


def look_up(library: Library, message: Message, ask_whom: str, *, is_report: bool) -> Step:
    """Give a sure answer, near matches, or an honest "I don't know"."""
    matches = library.search(plain(_NOT_PROSE.sub("", message.words_to_bot)).strip())
    if matches is None:
        say = f"I can't search the documents just now. Try asking {ask_whom}."
        return Step(action="abstain", say=say)
    if not matches:
        return Step(action="abstain", say=f"I don't know. Try asking {ask_whom}.")
    best = matches[0]
    if best.sure and (best.score >= _LEAST_SCORE_FOR_REPORT or not is_report):
        say = f"{quote(best.passage.text)}\nSource: {escape(best.passage.source)}"
        return Step(action="answer", say=say, match=best)
    sources = [
        escape(f"• {match.passage.source}: {shorten(match.passage.text, 200, placeholder=' …')}")
        for match in matches
    ]
    lines = ["I don't know for sure. These come closest:", *sources, f"Or try asking {ask_whom}."]
    return Step(action="suggest", say="\n".join(lines))
