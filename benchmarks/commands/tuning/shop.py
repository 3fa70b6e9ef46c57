"""An online shop's commands: orders, refunds, stock and discounts."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Reason(Enum):
    DAMAGED = "damaged"
    LATE = "late"
    DUPLICATE = "duplicate"


@command("where is order {order}", "track order {order}")
def track_order(order: int) -> str:
    """Show the delivery status of an order."""
    return f"Order {order} is in transit"


@command(
    "refund order {order}", "refund {amount} on order {order}", "refund order {order} as {reason}"
)
def refund(order: int, amount: float | None = None, reason: Reason | None = None) -> str:
    """Refund an order, in full unless an amount is given."""
    return f"Refunded {amount or 'everything'} on order {order} ({reason or 'no reason given'})"


@command("assign orders {orders} to {agent}", "assign order {orders} to {agent}")
def assign_orders(orders: list[int], agent: User) -> str:
    """Hand orders to a support agent."""
    return f"Assigned {len(orders)} orders to {agent}"


@command("restock {quantity} units of {sku}", "add {quantity} units of {sku} to {warehouse}")
def restock(
    sku: str, quantity: int, warehouse: Literal["leeds", "rotterdam", "dallas"] = "leeds"
) -> str:
    """Add units of a product to a warehouse's stock."""
    return f"Added {quantity} of {sku} in {warehouse}"


@command(
    "create discount {code} for {percent} percent",
    "create discount {code} for {percent} percent lasting {duration}",
)
def create_discount(code: str, percent: int, duration: timedelta = timedelta(days=7)) -> str:
    """Create a discount code."""
    return f"{code} takes {percent}% off for {duration}"


@command("hide product {sku}", "unpublish {sku}")
def hide_product(sku: str) -> str:
    """Take a product off the storefront."""
    return f"{sku} is hidden"


@command("unhide product {sku}", "publish {sku}")
def publish_product(sku: str) -> str:
    """Put a product on the storefront."""
    return f"{sku} is live"


@command("turn {enabled} low stock alerts in {channel}", "low stock alerts {enabled}")
def stock_alerts(enabled: bool, channel: Channel | None = None) -> str:
    """Switch low stock alerts on or off."""
    return f"Low stock alerts are {'on' if enabled else 'off'} in {channel or 'all channels'}"


@command("add a note to order {order} {note}", "note on order {order} {note}")
def add_note(order: int, note: Text) -> str:
    """Attach an internal note to an order."""
    return f"Noted on order {order}: {note}"


@command("what are today's sales", "sales summary")
def sales_today() -> str:
    """Show today's revenue and number of orders."""
    return f"{212} orders and {9480.5:,.2f} in revenue so far"
