"""Tell a request for now from words that only talk about a command."""

import re
from collections.abc import Sequence

from .profile import Profile
from .vocabulary import CONDITIONS, NEGATIONS, OTHER_TIMES
from .words import Word, stem

_VALUE = "<value>"
_COURTESY = re.compile(
    r"""\b(?: (?:if|when(?:ever)?)\ (?:you|u)(?:\ can|\ could|\ would|'re\ free|\ are\ free|'re\ able
                |\ (?:get|have)\ a\ (?:chance|sec|second|minute|moment|min)|\ don'?t\ mind|\ please)
          | if\ (?:possible|that's\ ok(?:ay)?) | (?:wondering|great|good|nice|lovely)\ if\ (?:you|u)
          | (?:check|see|tell\ me|know)\ (?:if|whether) | no\ rush | not\ sure | while\ you're\ at\ it
          | ^(?:good\ )?(?:morning|afternoon|evening) )\b""",
    re.VERBOSE,
)
_CLAUSE_BREAK = re.compile(
    r" (?:[,;:!?\n()\u2013\u2014-]|\.+|because|since|cos|bc|so|as(?= \w+')) "
)
_RETRACTION = re.compile(
    r"""\b(?: jk | kidding | joking | nvm | never\ ?mind | scratch\ that | ignore | disregard
          | forget\ (?:it|that|about) | hold\ (?:off|on) | not\ (?:yet|now|today|really|just\ yet)
          | no\ need | (?:don'?t|do\ not)(?:\ actually|\ do|\ run|\ bother|\ [,.!]|\ $) | actually\ no
          | wait\ (?:for|no|till|[,.!]) | instead\ of | rather\ than | without | except )""",
    re.VERBOSE,
)
_DELAY = re.compile(
    r"""\b(?: (?:at|by|around|from)\ (?:\d|five|six|seven|eight|nine|ten|lunch|end\ of|some\ point)
          | \d\ ?[ap]m\b | \d:\d\d | (?:next|last)\ (?:week|month|year|sprint|quarter|time|night|term)
          | in\ (?:an?|half|about|\d+|[a-z]+)\ (?:\w+\ )?(?:bit|while|min|hour|hr|day|week|month)
          | in\ <value> | every\ \w+ | first\ thing | end\ of\ (?:the\ )?\w+ | one\ day | at\ some )""",
    re.VERBOSE,
)
_ABOUT_THE_COMMAND = re.compile(
    r"""\b(?: how\ (?:do|does|can|could|would|should|to|exactly)\b
          | what\ (?:happens|would|if|will)\b | what\ does\ .*\ (?:do|mean)\b | why\b(?!\ don'?t\ you)
          | (?:syntax|command|process|steps|procedure|way|docs|policy)\ (?:for|to|on)\b
          | should\ (?:i|we)\b | is\ it\ (?:safe|possible|ok|wise|risky|hard) | explain | walk\ me
          | (?:am\ i|are\ we|who\ is|who's)\ allowed | who\ can\b | difference\ between
          | said\b | told\b | asked\b | wrote\b | typed\b | mentioned\b | suggested\b | e\.g
          | (?:doc|docs|runbook|wiki|guide|readme|he|she|it)\ says | for\ example | in\ theory
          | thinking\ (?:of|about) | planning | considering | tempted | wish\ (?:i|we) | say\ (?:i|we)\b )""",
    re.VERBOSE,
)
_REPORT = re.compile(
    r"""^\ (?:\S+\ )?(?: (?:i|we|he|she|they|<user>)(?:'ll|'ve|\ will|\ just|\ had|\ was|\ were
                         |\ usually|\ always|\ (?!need)\w+ed\b|\ (?:is|am|are)\ going)
                       | (?:i'm|we're|he's|she's|they're)\ (?:going|gonna|about) | thanks\ for )""",
    re.VERBOSE,
)


def is_request(words: Sequence[Word], used: set[int], profile: Profile) -> bool:
    """Refuse what is negated, quoted, past, hypothetical, conditional, postponed or a how-to.

    Words at `used` are arguments, and the command's own words say nothing about the mood.
    """
    text = " ".join(
        _VALUE
        if position in used
        else word.key
        if word.sort in ("word", "mark")
        else f"<{word.sort}>"
        for position, word in enumerate(words)
    )
    text = f" {_COURTESY.sub('', text)} "
    own = " ".join(phrase.text.casefold() for phrase in profile.command.phrases)
    for pattern in (_RETRACTION, _ABOUT_THE_COMMAND):
        if any(found[0] not in own for found in pattern.finditer(text)):
            return False

    clauses = [clause.split() for clause in _CLAUSE_BREAK.split(text)]
    main = max(clauses, key=lambda c: sum(w == _VALUE or stem(w) in profile.anchors for w in c))
    if _REPORT.search(f" {' '.join(main)} "):
        return False
    for clause in filter(None, clauses):
        said = set(clause) - profile.literals
        # A reason ("it isn't responding", "the demo is tomorrow") may hold any tense or negation.
        is_reason = clause is not main and len(clause) > 2 and clause[0] not in ("but", "do", "not")
        if is_reason:
            if clause[0] in CONDITIONS or said & {"if", "unless", "once", "provided", "assuming"}:
                return False
        elif profile.only_reads:
            if (
                said & (NEGATIONS | CONDITIONS - {"when", "whether"} | _LATER)
                or "when" in clause[2:]
            ):
                return False
        elif said & (NEGATIONS | CONDITIONS | OTHER_TIMES) or _is_delayed(clause, profile):
            return False
    return True


_LATER = frozenset(["later", "tomorrow", "tonight", "eventually", "yesterday", "earlier"])


def _is_delayed(clause: list[str], profile: Profile) -> bool:
    found = _DELAY.search(" ".join(clause))
    return found is not None and not found[0].endswith(_VALUE)
