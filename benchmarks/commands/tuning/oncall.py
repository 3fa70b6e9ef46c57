"""Commands of an on-call team: paging, rotas, alerts and the status page."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Health(Enum):
    OPERATIONAL = "operational"
    DEGRADED = "degraded"
    OUTAGE = "outage"
    MAINTENANCE = "maintenance"


@command("who is on call", "show current on-call")
def who_is_on_call() -> str:
    """Show who holds the pager now."""
    return f"{'Sam'} is on call"


@command("page {user}", "page {user} with {urgency} urgency")
def page(user: User, urgency: Literal["low", "high", "critical"] = "high") -> str:
    """Send a page to a person's phone."""
    return f"Paged {user} with {urgency} urgency"


@command("acknowledge incidents {numbers}", "ack {numbers}")
def acknowledge(numbers: list[int]) -> str:
    """Acknowledge incidents so that they stop escalating."""
    return f"Acknowledged {', '.join(map(str, numbers))}"


@command("mute {alert} for {duration}", "silence alert {alert} for {duration}")
def mute_alert(alert: str, duration: timedelta) -> str:
    """Stop an alert from notifying anyone for a while."""
    return f"{alert} is muted for {duration}"


@command("unmute {alert}", "remove silence on {alert}")
def unmute_alert(alert: str) -> str:
    """Let a muted alert notify people again."""
    return f"{alert} is live again"


@command("put {user} on the {rota} rota for {days} days", "override {rota} with {user}")
def override_rota(user: User, rota: str, days: int = 1) -> str:
    """Have someone cover an on-call rota, starting now."""
    return f"{user} covers {rota} for {days} days"


@command("set threshold of {alert} to {value}", "make {alert} fire at {value}")
def set_threshold(alert: str, value: float) -> str:
    """Change the value at which an alert fires."""
    return f"{alert} now fires at {value}"


@command("turn alert feed {enabled} in {channel}", "set alerts in {channel} to {enabled}")
def set_alert_feed(channel: Channel, enabled: bool) -> str:
    """Start or stop copying alerts to a channel."""
    return f"The alert feed in {channel} is {'on' if enabled else 'off'}"


@command("mark {component} as {health}", "set status of {component} to {health}")
def set_status(component: str, health: Health) -> str:
    """Change how a component appears on the public status page."""
    return f"The status page shows {component} as {health.value}"


@command("add handover note {note}", "tell the next shift {note}")
def add_handover_note(note: Text) -> str:
    """Leave a note for the next person on call."""
    return f"Noted for the handover: {note}"
