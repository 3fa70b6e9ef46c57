"""What a request's verb means.

An embedding mostly hears the nouns: "cancel order 7" is close to "track order 7", and "lift the
freeze" to "freeze". These groups of near-synonyms tell such requests apart.
"""

from collections.abc import Sequence

from .words import stem

# "roll+back" is a verb and its particle, which other words may come between.
_GROUPS = {
    "show": """
        show list display get fetch find check view see tell give look pull print count search
        track locate describe summarise summarize read lookup pull+up bring+up look+up
    """,
    "create": """
        create make add new open file raise log record register enter submit book reserve schedule
        order buy request report declare issue generate provision save note write annotate spin+up
        set+up put+in sign+up write+down jot arrange grab send+in
    """,
    "give": """
        give grant add assign award credit allow invite enrol enroll put gift hand let top+up
    """,
    "delete": """
        delete remove cancel void revoke drop destroy erase wipe purge discard waive scrap
        terminate kick evict withdraw clear flush take+away take+off send+back call+off tear+down
    """,
    "finish": "close resolve finish complete end archive wrap+up close+out",
    "set": """
        set change update make adjust put mark switch flip turn edit modify configure bump raise
        lower increase decrease reduce scale resize extend cap dim drop rename flag
    """,
    "move": """
        move transfer shift relocate swap reassign reschedule route hand migrate assign send
    """,
    "run": """
        run start trigger launch execute rerun retry begin redo build kick+off fire+off fire+up
        re-run
    """,
    "restart": "restart reboot bounce recycle cycle reload kick reset power+cycle",
    "renew": "renew extend refresh rotate reissue regenerate prolong reset",
    "release": "deploy ship release push publish promote roll+out push+out go+live put+up",
    "revert": "revert rollback restore undo roll+back back+out",
    "send": """
        send post share announce broadcast tell notify email message forward page ping remind
        export let pass drop
    """,
    "approve": "approve accept authorise authorize acknowledge ack ok sign+off green-light",
    "reject": "reject decline deny refuse turn+down knock+back",
    "pay": "pay settle refund reimburse",
    "off": """
        stop pause suspend halt disable lock freeze block ban mute silence snooze hide hold
        deactivate close kill unpublish unsubscribe delist unlist shutdown lockdown turn+off
        switch+off power+off power+down shut+down shut+off take+down shut on+hold offline
    """,
    "on": """
        start resume enable activate reactivate reopen open restore publish relist subscribe boot
        reinstate re-enable turn+on switch+on power+on fire+up start+up spin+up bring+up boot+up
        wake back+on online
    """,
}
_UNDOING = frozenset(
    ["lift", "remove", "clear", "release", "end", "cancel", "drop", "take", "undo"]
)

_SENSES: dict[str, set[str]] = {}
for _sense, _verbs in _GROUPS.items():
    for _verb in _verbs.split():
        _first, _plus, _particle = _verb.partition("+")
        _SENSES.setdefault(stem(_first) + _plus + _particle, set()).add(_sense)

VERBS = (
    frozenset(verb.partition("+")[0] for verbs in _GROUPS.values() for verb in verbs.split())
    - {"on", "back", "new", "ok", "online", "offline"}
    | _UNDOING
    | {"bring", "keep", "help", "try", "use"}
)


def senses_of(keys: Sequence[str]) -> set[str]:
    """Give the senses of the verb that `keys` start with, or none if it is unknown."""
    if not keys:
        return set()
    verb, rest = stem(keys[0]), keys[1:7]
    # "Lift the ban" and "take it off mute" switch something back on.
    undoes = keys[0] in _UNDOING and (keys[0] != "take" or "off" in rest)
    if undoes and any("off" in _SENSES.get(stem(key), ()) for key in rest):
        return {"on"}
    if "hold" in rest and "on" in rest:
        return {"off"}
    for position, particle in enumerate(rest):
        # A late "in" is a preposition: "put it in the queue".
        if (phrasal := _SENSES.get(f"{verb}+{particle}")) and (particle != "in" or position == 0):
            return phrasal
    if verb not in _SENSES and verb.startswith("un") and "off" in _SENSES.get(verb[2:], ()):
        return {"on"}
    return _SENSES.get(verb, set())


def switches(senses: set[str]) -> bool | None:
    """Tell whether a verb switches something on or off, or neither."""
    if senses & {"on", "off"}:
        return "on" in senses
    return False if senses == {"delete"} else None
