"""The courtesies around a request, which change nothing about it."""

import re
from collections.abc import Iterator, Sequence

from .words import Word, keys

_PLEASE = r"please|pls|plz|kindly"
_YOU = r"(?:you|u|ya)"
_ASKING = rf"(?:can|could|would|will)[ ]{_YOU}"
_OPENING = re.compile(
    rf"""(?: (?:hi|hey|hello|yo)(?:\ there)? | (?:good\ )?(?:morning|afternoon) | sorry | ok | okay
       # Before a verb that is its own past tense, "just" may report: "just reset the router".
       | just(?!\ (?:(?:re)?set|cut|put|shut|split|quit|read|hit|let|broadcast)\b)
       | (?:{_PLEASE}|{_ASKING})(?:\ possibly)? | waypost | bot | now | go\ ahead\ and
       | (?:i\ )?(?:need|want)\ {_YOU}\ to | i(?:'d|d|\ would)\ like\ {_YOU}\ to
       | thanks | thank\ you | [,!.:\n\u2014-] )(?:\ |$)""",
    re.VERBOSE,
)
_CLOSING = re.compile(
    rf"""{_PLEASE} | (?:many\ )?thanks(?:\ a\ lot|\ so\ much|\ in\ advance)?
       | thank\ you(?:\ very\ much)? | thx | ty | tia | cheers | for\ (?:me|us) | (?:right\ )?now
       | much\ appreciated | right\ away | asap | [,!.?\n\u2014]""",
    re.VERBOSE,
)
_KIND_EMOJI = re.compile(
    r":(?:pray|\+1|thumbsup|rocket|ship|shipit|wave|heart|smile|slightly_smiling_face|blush"
    r"|raised_hands|bow|skin-tone-\d):|:-?\)|[\U0001f64f\U0001f44d\U0001f642\U0001f680]"
)
_ASKS = re.compile(rf"\b(?:{_ASKING}|{_PLEASE})\b")
_MOST_WORDS = 5


def starts(words: Sequence[Word]) -> Iterator[int]:
    """Give each position at which the request itself could start."""
    position = 0
    while position < len(words):
        yield position
        if _KIND_EMOJI.fullmatch(words[position].key):
            position += 1
        elif opening := _OPENING.match(keys(words[position : position + _MOST_WORDS])):
            position += len(opening[0].rstrip(" ").split(" "))
        else:
            return


def ends(words: Sequence[Word]) -> Iterator[int]:
    """Give each position at which the request itself could end."""
    position = len(words)
    while position > 0:
        yield position
        for length in range(min(_MOST_WORDS, position), 0, -1):
            closing = words[position - length : position]
            if (_CLOSING.fullmatch(keys(closing)) and closing[-1].text != "US") or (
                length == 1 and _KIND_EMOJI.fullmatch(closing[0].key)
            ):
                position -= length
                break
        else:
            return


def core(words: Sequence[Word]) -> Sequence[Word]:
    return words[max(starts(words), default=0) : min(ends(words), default=0)]


def asks(words: Sequence[Word]) -> bool:
    """Tell whether the words hold a "can you" or a "please"."""
    return bool(_ASKS.search(keys(words)))
