"""Commands of a delivery depot: vans, drivers and routes."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Service(Enum):
    OIL = "oil change"
    TYRES = "tyre replacement"
    BRAKES = "brake inspection"


@command("where is van {van}", "locate van {van}")
def locate_van(van: int) -> str:
    """Show the current position of a van."""
    return f"Van {van} is at the depot"


@command("assign {driver} to route {route}", "assign {driver} to route {route} in van {van}")
def assign_driver(driver: User, route: str, van: int | None = None) -> str:
    """Put a driver on a delivery route."""
    return f"{driver} drives {route} in van {van or 'of their choice'}"


@command("ground van {van}", "take van {van} out of service")
def ground_van(van: int) -> str:
    """Take a van off the road."""
    return f"Van {van} is out of service"


@command("unground van {van}", "return van {van} to service")
def unground_van(van: int) -> str:
    """Put a grounded van back on the road."""
    return f"Van {van} is in service"


@command("delay route {route} by {delay}", "push back route {route} by {delay}")
def delay_route(route: str, delay: timedelta) -> str:
    """Move the delivery windows of a route later."""
    return f"Route {route} runs {delay} later"


@command("book {service} for vans {vans}", "book {service} for vans {vans} at {garage}")
def book_service(
    service: Service, vans: list[int], garage: Literal["northgate", "riverside"] = "northgate"
) -> str:
    """Book vans into a garage for maintenance."""
    return f"Booked {service.value} for {vans} at {garage}"


@command("log {litres} litres for van {van}", "record fuel {litres} for van {van}")
def log_fuel(van: int, litres: float) -> str:
    """Record how much fuel went into a van."""
    return f"Logged {litres} litres for van {van}"


@command("which drivers are available", "list available drivers")
def available_drivers() -> str:
    """List the drivers who are on shift and have no route."""
    return f"{3} drivers are available"


@command("turn route updates {enabled} in {channel}", "set updates {enabled} for {channel}")
def route_updates(enabled: bool, channel: Channel) -> str:
    """Start or stop posting live route updates in a channel."""
    return f"Route updates are {'on' if enabled else 'off'} in {channel}"


@command("message driver {driver} {message}", "radio {driver} {message}")
def message_driver(driver: User, message: Text) -> str:
    """Send a message to the screen in a driver's cab."""
    return f"Sent to {driver}: {message}"
