"""Post the replies that wait in the outbox."""

import logging
from collections.abc import Callable, Mapping
from functools import partial

from .background import insist, log_failure
from .message import Reply
from .platform import Platform, TryLater, Undeliverable
from .store import outbox
from .store.database import Database
from .store.outbox import Outgoing

logger = logging.getLogger("waypost")

# With a wait that doubles up to a minute, this is about an hour of trying.
_MOST_FAILURES = 65
_LONGEST_WAIT_SECONDS = 60


def send_one(
    database: Database, platforms: Mapping[str, Platform], wake: Callable[[], None]
) -> bool:
    """Post the next reply that is due, and tell whether there was one."""
    if not platforms:
        return False
    with database.write() as connection:
        outgoing = outbox.claim(connection, database.owner, list(platforms))
    if outgoing is None:
        return False
    wake()  # Another channel's reply need not wait for this one.
    try:
        post = platforms[outgoing.to.workspace].post(
            outgoing.reply, outgoing.to, replacing=outgoing.replacing, in_doubt=outgoing.in_doubt
        )
    except TryLater as failure:
        insist(partial(_postpone, database, outgoing, failure))
    except Undeliverable as failure:
        insist(partial(_give_up, database, outgoing, str(failure)))
    except Exception:
        log_failure("Posting a reply failed")
        insist(partial(_give_up, database, outgoing, "an internal error"))
    else:
        insist(partial(_remove, database, outgoing, post))
    return True


def _remove(database: Database, outgoing: Outgoing, post: str | None) -> None:
    with database.write() as connection:
        outbox.remove(connection, outgoing, post)


def _postpone(database: Database, outgoing: Outgoing, failure: TryLater) -> None:
    # Being told when to come back is not a failure.
    failures = outgoing.failures + (failure.seconds is None)
    if failures > _MOST_FAILURES:
        _give_up(database, outgoing, "Slack could not be reached for an hour")
        return
    seconds = failure.seconds or min(2**failures / 4, _LONGEST_WAIT_SECONDS)
    in_doubt = outgoing.in_doubt or failure.in_doubt
    with database.write() as connection:
        outbox.postpone(connection, outgoing.id, seconds, failures=failures, in_doubt=in_doubt)


def _give_up(database: Database, outgoing: Outgoing, reason: str) -> None:
    elsewhere = outgoing.reply.channel
    logger.error("A reply in %s was not posted: %s", elsewhere or outgoing.to.channel, reason)
    with database.write() as connection:
        outbox.remove(connection, outgoing, None)
        if elsewhere and outgoing.reply.buttons:
            say = f"I couldn't post in <#{elsewhere}>, so nobody has been asked. Am I in it?"
            outbox.add(connection, outgoing.message_id, Reply(text=say))
