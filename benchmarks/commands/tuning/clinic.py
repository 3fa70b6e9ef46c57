"""Commands of a clinic's front desk and wards: appointments, beds and supplies."""

from datetime import datetime, timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Ward(Enum):
    CARDIOLOGY = "cardiology"
    MATERNITY = "maternity"
    PEDIATRICS = "pediatrics"
    ORTHOPEDICS = "orthopedics"


@command("book {patient} with {doctor} at {when}", "schedule {patient} to see {doctor} on {when}")
def book_appointment(patient: str, doctor: User, when: datetime) -> str:
    """Book an appointment for a patient with a doctor."""
    return f"Booked {patient} with {doctor} at {when:%a %d %b %H:%M}"


@command("extend appointment {number} by {extra}", "add {extra} to appointment {number}")
def extend_appointment(number: int, extra: timedelta) -> str:
    """Make an appointment longer."""
    return f"Appointment {number} is longer by {extra}"


@command("how many beds are free", "show bed availability")
def free_beds() -> str:
    """Count the empty beds on each ward."""
    return f"{7} beds are free"


@command("block beds {beds}", "take {beds} out of service")
def block_beds(beds: list[str]) -> str:
    """Close beds to new admissions."""
    return f"Blocked {', '.join(beds)}"


@command("unblock beds {beds}", "return {beds} to service")
def unblock_beds(beds: list[str]) -> str:
    """Open blocked beds to admissions again."""
    return f"Unblocked {', '.join(beds)}"


@command("transfer {patient} to {ward}", "move patient {patient} to {ward}")
def transfer_patient(patient: str, ward: Ward) -> str:
    """Move a patient to another ward."""
    return f"Transferring {patient} to {ward.value}"


@command("order {boxes} boxes of {item}", "order {boxes} boxes of {item} by {delivery} delivery")
def order_supplies(
    boxes: int, item: str, delivery: Literal["standard", "express", "overnight"] = "standard"
) -> str:
    """Order supplies from central stores."""
    return f"Ordered {boxes} boxes of {item} by {delivery} delivery"


@command("log fridge temperature {celsius}", "record {celsius} degrees for the vaccine fridge")
def log_fridge_temperature(celsius: float) -> str:
    """Record a temperature reading of the vaccine fridge."""
    return f"Logged {celsius} °C"


@command("turn stock alerts {enabled} in {channel}", "set stock alerts for {channel} to {enabled}")
def set_stock_alerts(channel: Channel, enabled: bool) -> str:
    """Start or stop low-stock warnings in a channel."""
    return f"Stock alerts in {channel} are {'on' if enabled else 'off'}"


@command("report fault {problem}", "tell facilities {problem}")
def report_fault(problem: Text) -> str:
    """Report broken equipment or a building problem to facilities."""
    return f"Facilities have been told: {problem}"
