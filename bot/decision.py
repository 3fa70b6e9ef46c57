"""What the router decides. It is only a value: `actions.py` carries it out."""

from dataclasses import dataclass
from typing import Any, Literal

from waypost.classifier import Prediction
from waypost.knowledge_base import Match

from .commands.request import Call, Request

Action = Literal["answer", "suggest", "abstain", "run", "confirm", "ask", "deny", "log"]


@dataclass(frozen=True, kw_only=True)
class Step:
    """An action, and what to say with it in Slack markup. With no `say`, the bot is silent.

    `request` is the open request that this continues or ends. A "confirm" is put to the
    approvers when `for_approval`, and otherwise to the requester.
    """

    action: Action
    say: str | None = None
    calls: tuple[Call, ...] = ()
    match: Match | None = None
    request: Request | None = None
    ends_request: Literal["cancelled", "refused"] | None = None
    for_approval: bool = False
    # A notice that each person gets once a day in a channel, however often they ask.
    say_once: bool = False
    # Words from another organisation are not ours to keep.
    keep_text: bool = True


@dataclass(frozen=True)
class Decision:
    prediction: Prediction
    step: Step

    def summary(self) -> dict[str, Any]:
        """Give the fields that `waypost route --json` prints."""
        call = self.step.calls[0] if self.step.calls else None
        passage = self.step.match.passage if self.step.match else None
        return {
            "label": self.prediction.label,
            "confidence": self.prediction.confidence,
            "action": self.step.action,
            "command": call and call.command,
            "args": call and call.args,
            "answer": passage and passage.text,
            "source": passage and passage.source,
        }
