"""Tell a request for now from words that only talk about a command."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .profile import Profile
from .vocabulary import (
    CONDITIONS,
    FILLERS,
    NEGATIONS,
    NOT_NAMES,
    OTHER_TIMES,
    OUTCOMES,
    QUESTION_OPENERS,
)
from .words import ARTICLES, Word, stem

_VALUE = "<value>"


def _any_of(lines: str) -> re.Pattern[str]:
    """Compile whole-word alternatives, which are separated by a semicolon or a new line."""
    choices = filter(None, map(str.strip, re.split(r"[;\n]", lines)))
    return re.compile(rf"(?<!\S)(?:{'|'.join(choices)})(?!\S)")


_COURTESY = _any_of(r"""
    (?:if|when|whenever) (?:you|u)(?: can| could| would|'re free|'re able| don'?t mind| please)
    (?:if|when) (?:you|u) (?:get|have) a (?:chance|sec|second|minute|moment|min)
    (?<=you )possibly
    if possible; if that's ok(?:ay)?; (?:wondering|great|good|nice|lovely) if (?:you|u)
    (?:check|see|tell me|know) (?:if|whether); no rush; not sure; while you're at it; thanks? you
    good (?:morning|afternoon|evening); (?<=^ )(?:morning|afternoon|evening); before i \w+
""")
_RETRACTION = _any_of(r"""
    jk; kidding; joking; nvm; never ?mind; scratch that; ignore; disregard; forget (?:it|that|about)
    hold (?:off|on)(?! (?:the|<value>)); not (?:yet|now|today|really|just yet); no need; actually no
    (?:don'?t|do not)(?: actually| do| run| bother| [,.!]|(?= $)); wait (?:for|no|till|[,.!])
    instead of; rather than; without; except; as (?:soon|long) as; in case; the moment (?:the|it)
    every time; each time; in the event; on condition; (?:conditional|contingent|dependent) on
    subject to; (?:(?<=^ )|(?<=, ))should (?!be)\w+; changed my mind; withdraw; anything but
    leave it
""")
_ABOUT_THE_COMMAND = _any_of(r"""
    how (?:do|does|can|could|would|should|to|exactly); what (?:happens|would|if|will); walk me
    what does .* (?:do|mean); why(?! don'?t you); should (?:i|we); explain; difference between
    (?:syntax|command|process|steps|procedure|way|docs|policy|guide) (?:for|to|on); who can
    is it (?:safe|possible|ok|wise|risky|hard); (?:am i|are we|who is|who's) allowed
    said; told; asked; wrote; typed; mentioned; suggested; (?<!that )(?:says|reads); was :
    teach me; tutorial; how to; imagine; suppose; hypothetically; thought experiment; musing
    e\.g; for example; in theory; thinking (?:of|about); planning; considering; tempted
    wish (?:i|we); say (?:i|we); (?:plans|intends|promised|hopes|meant|forgot|tried|used) to
""")
_REPORT = _any_of(r"""
    (?:i|we|he|she|they)(?:'ll|'ve| will| just(?! (?:need|want))| had| usually| always)
    (?:i|we|he|she|they) (?!need|wondered)\w+ed; (?:i'm|we're|is|are|am) (?:going to|gonna|about to)
    took; went; gave; seems; thanks for; (?:did|has|have) (?:you|we|anyone|someone|somebody|<user>)
""")
_DELAY = _any_of(r"""
    (?:at|by|around) (?:\d{1,2}|five|six|seven|eight|nine|ten|lunch|some point)
    \d\S* ?[ap]m; \d+:\d\d; (?:on )?the \d+(?:st|nd|rd|th)(?= $); every \w+; first thing; one day
    (?:next|last) (?:week|month|year|sprint|quarter|time|night|term); end of (?:the )?\w+
    in (?:an?|half|about|\d+|[a-z]+) (?:\w+ ){0,2}(?:bit|while|min|minute|hour|hr|day|week|month)s?
    in \d+[mhd]; at \w+ time; starting; from (?:january|february|march|april|june|july|august)
    from (?:september|october|november|december)
""")
_CLAUSE_BREAK = re.compile(r" (?:[,;:!?\n()\u2013\u2014-]|\.+|because|since|cos|bc|so)(?= )")
_STRONG_CONDITIONS = frozenset(["if", "unless", "once", "provided", "assuming"])
_LATER = frozenset(["later", "tomorrow", "tonight", "eventually", "yesterday", "earlier"])
_SETS_A_TIME = OTHER_TIMES | {"at", "in", "on", "next", "only", "from", "starting"}
# What may stand before the "to" of a request.
_WANTING = {
    "need",
    "needs",
    "want",
    "like",
    "love",
    "you",
    "able",
    "time",
    "ready",
    "have",
    "possible",
}
_WANTING |= {"remember", "sure", "free", "good", "try"}
_FINITE = frozenset(
    ["is", "are", "was", "were", "has", "have", "had", "will", "would", "did", "got"]
)


def is_request(words: Sequence[Word], used: set[int], profile: Profile) -> bool:
    """Refuse what is negated, quoted, past, hypothetical, conditional, postponed or a how-to.

    Words at `used` are arguments, and the command's own words say nothing about the mood.
    """
    if any(_quotes_command(word, profile) for word in words):
        return False
    text = _COURTESY.sub("", f" {' '.join(_shown(words, used))} ")
    for pattern in (_RETRACTION, _ABOUT_THE_COMMAND):
        if any(found[0] not in profile.wording for found in pattern.finditer(text)):
            return False

    clauses = [clause.split() for clause in _CLAUSE_BREAK.split(text)]
    main = max(clauses, key=lambda clause: _weight(clause, profile))
    if not profile.only_reads and (_is_report(main, profile) or _is_embedded(main, profile)):
        return False
    for clause in filter(None, clauses):
        said = set(clause) - profile.literals
        # A reason ("it isn't responding", "the demo is tomorrow") may hold any tense or negation.
        is_reason = clause is not main and len(clause) > 2 and clause[0] not in ("but", "do", "not")
        if is_reason and clause[0] not in _SETS_A_TIME:
            is_blocked = clause[0] in CONDITIONS or bool(said & _STRONG_CONDITIONS)
        elif profile.only_reads:
            # A question about what is there may be negative: "who hasn't paid?"
            blockers = CONDITIONS - {"when", "whether"} | _LATER | {"don't", "dont", "never"}
            is_blocked = (
                bool(said & blockers) or "when" in clause[2:] or clause[:2] == ["do", "not"]
            )
        else:
            is_blocked = bool(said & (NEGATIONS | CONDITIONS | OTHER_TIMES))
            is_blocked |= bool(_DELAY.search(f" {' '.join(clause)} "))
        if is_blocked:
            return False
    return True


def is_fragment(words: Sequence[Word], used: set[int]) -> bool:
    """Know a terse request ("P-4410 to ortho"), a need ("it needs renewing") or a "can we".

    The classifier, which knows no commands, takes them for statements or questions.
    """
    said = [key for key in _shown(words, used) if key != _VALUE]
    if said[:2] in (["can", "we"], ["could", "we"]):
        return True
    if "?" in said or QUESTION_OPENERS.intersection(said):
        return False
    if "need" in said or "needs" in said:
        return True
    is_sentence = any(key in _FINITE or re.search(r"'|[^e]ed$|ing$", key) for key in said)
    is_sentence |= bool(set(said) & (OUTCOMES | {"i", "love", "like", "feels", "today"}))
    return bool(used) and not is_sentence and sum(key.isalpha() for key in said) <= 4


def _shown(words: Sequence[Word], used: set[int]) -> list[str]:
    return [
        _VALUE if position in used else w.key if w.sort in ("word", "mark") else f"<{w.sort}>"
        for position, w in enumerate(words)
    ]


def _weight(clause: list[str], profile: Profile) -> float:
    is_asking = bool({"please", "pls", "you"} & set(clause))
    return sum(1.1 * (w == _VALUE) + (stem(w) in profile.anchors) for w in clause) + is_asking


def _quotes_command(word: Word, profile: Profile) -> bool:
    quoted = word.key.split() if word.sort == "quoted" else []
    return len(quoted) > 1 and any(
        quoted[0] == phrase.parts[0] for phrase in profile.command.phrases
    )


def _is_report(clause: list[str], profile: Profile) -> bool:
    """Know "I deployed it", "deployed api" and "support marks it", but not "get it deployed"."""
    if _REPORT.search(f" {' '.join(clause)} "):
        return True
    if {"get", "need", "needs", "want", "like", "have", "be", "please", "mark"} & set(clause):
        return False
    if len(clause) > 1 and clause[-1] in OUTCOMES - profile.literals and "as" not in clause:
        return True
    pairs = pairwise(clause)
    if any(w in ("is", "are", "i'm") and stem(verb) in profile.verbs for w, verb in pairs):
        return True
    inflected = (w for w in clause[:4] if re.search(r"(ed|s)$", w) and w not in profile.literals)
    return any(stem(word) in profile.verbs for word in inflected)


def _is_embedded(clause: list[str], profile: Profile) -> bool:
    """Notice a command inside another sentence: "resist the urge to restart api"."""
    position = next((i for i, word in enumerate(clause) if stem(word) in profile.verbs), 0)
    lead = clause[:position]
    if not lead or lead[-1] in ARTICLES or lead[-1] in ("please", "pls", "you", "and", "just"):
        return False
    if lead[-1] == "to":
        return len(lead) > 1 and lead[-2] not in _WANTING
    foreign = [
        word
        for word in lead
        if word.isalpha() and word not in NOT_NAMES | FILLERS and stem(word) not in profile.related
    ]
    return len(foreign) > 1 or lead[-1] in ("will", "who'll", "he'll", "she'll", "they'll")
