"""An office team's commands: rooms, visitors, leave and equipment."""

from datetime import datetime, timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command

Door = Literal["front", "garage", "terrace"]


class Leave(Enum):
    VACATION = "vacation"
    SICK = "sick"
    PARENTAL = "parental"
    UNPAID = "unpaid"


@command("book {room} at {start}", "book {room} at {start} for {length}")
def book_room(room: str, start: datetime, length: timedelta = timedelta(minutes=30)) -> str:
    """Book a meeting room."""
    return f"Booked {room} at {start:%a %H:%M} for {length}"


@command("which rooms are free", "list free rooms")
def free_rooms() -> str:
    """Show the meeting rooms that are free right now."""
    return f"Free now: {', '.join(['Aspen', 'Birch'])}"


@command("register visitor {name} for {host}", "register visitor {name}")
def register_visitor(name: str, host: User | None = None) -> str:
    """Put a visitor on the list at reception."""
    return f"Reception expects {name}, visiting {host or 'you'}"


@command("request {days} days of {kind} leave", "log {days} days of {kind} leave")
def request_leave(days: float, kind: Leave) -> str:
    """Send a leave request to your manager."""
    return f"Requested {days} days of {kind.value} leave"


@command("order {items} for {person}", "order {items}")
def order_equipment(
    items: list[Literal["monitor", "keyboard", "mouse", "headset", "webcam"]],
    person: User | None = None,
) -> str:
    """Order desk equipment for yourself or a colleague."""
    return f"Ordered {', '.join(items)} for {person or 'you'}"


@command("lock the {door} door", "secure the {door} door")
def lock_door(door: Door) -> str:
    """Lock one of the office doors."""
    return f"Locked the {door} door"


@command("unlock the {door} door", "open the {door} door")
def unlock_door(door: Door) -> str:
    """Unlock one of the office doors."""
    return f"Unlocked the {door} door"


@command("turn {running} air conditioning on floor {floor}", "floor {floor} aircon {running}")
def air_conditioning(floor: int, running: bool) -> str:
    """Switch a floor's air conditioning on or off."""
    return f"Air conditioning on floor {floor} is {'on' if running else 'off'}"


@command("post the lunch menu in {channel}", "share the lunch menu with {channel}")
def post_menu(channel: Channel) -> str:
    """Post today's canteen menu in a channel."""
    return f"Posted the menu in {channel}"


@command("report a fault {details}", "tell facilities {details}")
def report_fault(details: Text) -> str:
    """Report something broken to the facilities team."""
    return f"Sent to facilities: {details}"
