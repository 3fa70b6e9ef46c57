"""Commands of a customer support team: tickets, customers and queues."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Queue(Enum):
    BILLING = "billing"
    TECHNICAL = "technical"
    ONBOARDING = "onboarding"
    RETURNS = "returns"


@command("close ticket {ticket}", "resolve ticket {ticket}")
def close_ticket(ticket: int) -> str:
    """Mark a ticket as solved."""
    return f"Closed ticket {ticket}"


@command("reopen ticket {ticket}", "mark ticket {ticket} as unsolved")
def reopen_ticket(ticket: int) -> str:
    """Open a closed ticket again."""
    return f"Reopened ticket {ticket}"


@command("assign tickets {tickets} to {agent}", "give {agent} tickets {tickets}")
def assign_tickets(tickets: list[int], agent: User) -> str:
    """Hand one or more tickets to an agent."""
    return f"Assigned {tickets} to {agent}"


@command(
    "escalate ticket {ticket} to {channel}",
    "escalate ticket {ticket} to {channel} as {level}",
)
def escalate(
    ticket: int, channel: Channel, level: Literal["normal", "high", "critical"] = "high"
) -> str:
    """Raise a ticket with another team in their channel."""
    return f"Escalated ticket {ticket} to {channel} as {level}"


@command("snooze ticket {ticket}", "snooze ticket {ticket} for {duration}")
def snooze_ticket(ticket: int, duration: timedelta = timedelta(days=1)) -> str:
    """Hide a ticket from its queue for a while."""
    return f"Snoozed ticket {ticket} for {duration}"


@command("refund {amount} to {customer}", "issue {customer} a refund of {amount}")
def refund(customer: str, amount: float) -> str:
    """Pay money back to a customer."""
    return f"Refunded {amount:.2f} to {customer}"


@command("what plan is {customer} on", "look up customer {customer}")
def look_up_customer(customer: str) -> str:
    """Show a customer's plan and account details."""
    return f"{customer} is on the Team plan"


@command("how long are the queues", "show queue status")
def queue_status() -> str:
    """Show how many tickets are waiting in each queue."""
    return f"{0} tickets are waiting"


@command("turn auto-reply {enabled} for {queue}", "set {queue} auto-reply to {enabled}")
def auto_reply(queue: Queue, enabled: bool) -> str:
    """Switch the automatic first response of a queue on or off."""
    return f"Auto-reply is {'on' if enabled else 'off'} for {queue.value}"


@command("add a note to ticket {ticket} {note}", "comment on ticket {ticket} {note}")
def add_note(ticket: int, note: Text) -> str:
    """Add an internal note to a ticket."""
    return f"Noted on ticket {ticket}: {note}"
