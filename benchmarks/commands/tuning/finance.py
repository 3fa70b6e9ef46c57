"""Commands of a finance team: expenses, invoices, budgets and company cards."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Department(Enum):
    ENGINEERING = "engineering"
    MARKETING = "marketing"
    OPERATIONS = "operations"
    SALES = "sales"


@command("expense {amount} for {category}", "claim {amount} {currency} for {category}")
def submit_expense(
    amount: float,
    category: Literal["travel", "meals", "software", "equipment"],
    currency: Literal["USD", "EUR", "GBP"] = "USD",
) -> str:
    """Submit an expense for reimbursement."""
    return f"Submitted {amount:.2f} {currency} for {category}"


@command("reject expense {number} because {reason}", "send back expense {number} saying {reason}")
def reject_expense(number: int, reason: Text) -> str:
    """Decline an expense claim and tell its owner why."""
    return f"Rejected expense {number}: {reason}"


@command("pay invoices {invoices}", "release payment for {invoices}")
def pay_invoices(invoices: list[str]) -> str:
    """Pay one or more supplier invoices."""
    return f"Paying {', '.join(invoices)}"


@command("extend invoice {invoice} by {extra}", "push the due date of {invoice} by {extra}")
def extend_invoice(invoice: str, extra: timedelta) -> str:
    """Give a customer more time to pay an invoice."""
    return f"{invoice} is due {extra} later"


@command("which invoices are overdue", "list overdue invoices")
def overdue_invoices() -> str:
    """Show the customer invoices that are past their due date."""
    return f"{4} invoices are overdue"


@command("how much budget does {department} have left", "show budget for {department}")
def remaining_budget(department: Department) -> str:
    """Show what a department can still spend this quarter."""
    return f"{department.value} has $18,400 left"


@command("freeze card of {holder}", "lock company card for {holder}")
def freeze_card(holder: User) -> str:
    """Block all payments on someone's company card."""
    return f"Froze the card of {holder}"


@command("unfreeze card of {holder}", "unlock company card for {holder}")
def unfreeze_card(holder: User) -> str:
    """Make a frozen company card usable again."""
    return f"Unfroze the card of {holder}"


@command("set card limit for {holder} to {limit}", "cap {holder} at {limit} a month")
def set_card_limit(holder: User, limit: int) -> str:
    """Change the monthly spending limit of a company card."""
    return f"{holder} can spend {limit} a month"


@command("turn spend digest {enabled} in {channel}", "set digest for {channel} to {enabled}")
def set_spend_digest(channel: Channel, enabled: bool) -> str:
    """Start or stop the weekly spending summary in a channel."""
    return f"The spend digest in {channel} is {'on' if enabled else 'off'}"
