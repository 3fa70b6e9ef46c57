"""Commands of a facilities team: lights, heating, doors and parking."""

from datetime import datetime, timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Door(Enum):
    FRONT = "front entrance"
    LOADING = "loading dock"
    ROOF = "roof terrace"
    BIKES = "bike shed"


@command("turn {state} the lights in {room}", "switch {room} lights {state}")
def set_lights(room: str, state: bool) -> str:
    """Switch the lights of a room on or off."""
    return f"Lights in {room} are {'on' if state else 'off'}"


@command("set {room} to {degrees} degrees", "set the thermostat in {room} to {degrees}")
def set_temperature(room: str, degrees: float) -> str:
    """Set the target temperature of a room in Celsius."""
    return f"{room} is set to {degrees} °C"


@command("what is the temperature in {room}", "show temperature for {room}")
def read_temperature(room: str) -> str:
    """Show how warm a room is right now."""
    return f"It is 21 °C in {room}"


@command("set heating mode to {mode}", "put floors {floors} in {mode} mode")
def heating_mode(
    mode: Literal["comfort", "economy", "frost protection"], floors: list[int] | None = None
) -> str:
    """Change the heating programme of the building or of some floors."""
    return f"Heating is in {mode} mode on {floors or 'all floors'}"


@command("lock {door}", "secure {door}")
def lock_door(door: Door) -> str:
    """Lock an outside door."""
    return f"Locked the {door.value}"


@command("unlock {door}", "unlock {door} for {duration}")
def unlock_door(door: Door, duration: timedelta = timedelta(minutes=1)) -> str:
    """Unlock an outside door for a while."""
    return f"Unlocked the {door.value} for {duration}"


@command("assign parking bay {bay} to {user}", "give {user} bay {bay}")
def assign_parking(bay: int, user: User) -> str:
    """Assign a parking bay to a colleague."""
    return f"Bay {bay} belongs to {user}"


@command("how many parking spaces are free", "show parking availability")
def free_parking() -> str:
    """Count the empty spaces in the car park."""
    return f"{14} spaces are free"


@command("schedule a fire drill {when}", "schedule a fire drill {when} and notify {channel}")
def schedule_drill(when: datetime, channel: Channel | None = None) -> str:
    """Put a fire drill in the building's calendar."""
    return f"Fire drill at {when}, announced in {channel or 'no channel'}"


@command("report a fault {description}", "tell maintenance {description}")
def report_fault(description: Text) -> str:
    """Tell the maintenance crew that something needs repair."""
    return f"Sent to maintenance: {description}"
