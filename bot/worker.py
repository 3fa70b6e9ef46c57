"""Take stored messages, decide on each, and carry the decision out."""

import time
from collections.abc import Callable, Mapping
from functools import partial

import sqlalchemy as sql

from waypost.classifier import Prediction

from .actions import Actions
from .background import insist, log_failure
from .commands.runner import MOST_RUNNING, Runner
from .core import Core
from .decision import Step
from .errors import StorageError
from .library import EmbedderLoading, StillLoading
from .platform import Platform
from .router import Router
from .store import messages, requests
from .store.messages import Claimed, Outcome

_BATCH = 32
_RETRY_SECONDS = 0.25
_INSTANT_SECONDS = 0.5


class Worker:
    def __init__(
        self,
        core: Core,
        platforms: Mapping[str, Platform],
        runner: Runner,
        wake_sender: Callable[[], None],
    ) -> None:
        self.is_stopped = False
        self._core = core
        self._database = core.database
        self._platforms = platforms
        self._runner = runner
        self._wake_sender = wake_sender

    def step(self) -> bool:
        """Work through one batch, and tell whether there was one."""
        if not self._platforms:
            return False
        with self._database.write() as connection:
            batch = messages.claim(connection, self._database.owner, list(self._platforms), _BATCH)
        predictions = self._core.classifier.classify_many([c.message.words_to_bot for c in batch])
        # Most messages are only logged, and share one commit.
        logged: list[Outcome] = []
        waiting: set[str] = set()
        for claimed, prediction in zip(batch, predictions, strict=True):
            try:
                if claimed.message.user in waiting:
                    raise EmbedderLoading
                logged += insist(partial(self._handle, claimed, prediction))
            except StillLoading as loading:
                # What may be a command keeps its turn. A question may wait long, and does not.
                may_be_command = prediction.label != "question" or claimed.message.user in waiting
                if keep_turn := may_be_command and isinstance(loading, EmbedderLoading):
                    waiting.add(claimed.message.user)
                insist(partial(self._put_back, claimed, keep_turn))
        if logged:
            insist(partial(self._finish, logged))
        return bool(batch)

    def _handle(self, claimed: Claimed, prediction: Prediction) -> list[Outcome]:
        outcome = partial(Outcome, claimed, prediction.label, prediction.confidence)
        if claimed.handled:
            return [outcome("log")]
        platform = self._platforms[claimed.message.workspace]
        router = self._core.router(platform.directory)
        try:
            step = self._decide(router, claimed, prediction)
            if step == Step(action=step.action):
                return [outcome(step.action)]
            self._act(router, platform, outcome(step.action), step)
        except (StillLoading, StorageError):
            raise
        except Exception:
            # Trying again would fail again, and hold up the person's later messages for good.
            log_failure("A message could not be handled")
            say = "Sorry, something went wrong on my side." if claimed.message.addressed else None
            self._act(router, platform, outcome("abstain"), Step(action="abstain", say=say))
        return []

    def _put_back(self, claimed: Claimed, keep_turn: bool) -> None:
        with self._database.write() as connection:
            messages.release(
                connection, self._database.owner, claimed.id, _RETRY_SECONDS, keep_turn=keep_turn
            )

    def _decide(self, router: Router, claimed: Claimed, prediction: Prediction) -> Step:
        request = None
        if claimed.message.addressed or claimed.message.thread_ts:
            with self._database.read() as connection:
                request = requests.answered_by(connection, claimed.message)
        step = router.decide(claimed.message, prediction, request).step
        if step.action == "run" and self._runner.running >= MOST_RUNNING:
            say = f"{MOST_RUNNING} commands are running, which is my limit. Please try again soon."
            return Step(action="deny", say=say, calls=step.calls)
        return step

    def _act(self, router: Router, platform: Platform, outcome: Outcome, step: Step) -> None:
        requester = step.request.origin.user if step.request else outcome.claimed.message.user
        # Looked up first, since nothing may come between marking a run as started and starting it.
        person = platform.directory.person(requester) if step.action == "run" else None
        with self._database.write() as connection:
            if self.is_stopped or _is_outdated(connection, outcome.claimed, step):
                messages.release(
                    connection, self._database.owner, outcome.claimed.id, 0, keep_turn=False
                )
                return
            if not messages.finish(connection, self._database.owner, [outcome]):
                return
            run = Actions(
                connection,
                outcome.claimed,
                router.matcher.commands,
                self._database.owner,
                self._core.clock(),
                self._core.settings.approvals_channel,
            ).apply(step)
        if run and person:
            self._runner.start(run, platform, person.time_zone)
        self._wake_sender()

    def _finish(self, outcomes: list[Outcome]) -> None:
        with self._database.write() as connection:
            messages.finish(connection, self._database.owner, outcomes)


def _is_outdated(connection: sql.Connection, claimed: Claimed, step: Step) -> bool:
    """Tell whether the message was edited while it was being decided on."""
    # An edit that comes in the same instant as a prompt run counts as coming just after it.
    is_prompt_run = (
        step.action == "run" and time.monotonic() - claimed.claimed_at < _INSTANT_SECONDS
    )
    return not is_prompt_run and messages.is_edited_since(connection, claimed)
