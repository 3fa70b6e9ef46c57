"""Commands of a security team: accounts, keys, the firewall and access."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Role(Enum):
    VIEWER = "viewer"
    EDITOR = "editor"
    ADMINISTRATOR = "administrator"


@command("lock account {user}", "suspend {user}")
def lock_account(user: User) -> str:
    """Lock a person's account so that they cannot sign in."""
    return f"Locked the account of {user}"


@command("unlock account {user}", "reinstate {user}")
def unlock_account(user: User) -> str:
    """Unlock an account so that its owner can sign in again."""
    return f"Unlocked the account of {user}"


@command("rotate key {key}", "rotate key {key} with a grace period of {grace}")
def rotate_key(key: str, grace: timedelta = timedelta(hours=1)) -> str:
    """Replace an API key with a new one."""
    return f"Rotated {key}; the old key works for another {grace}"


@command("open port {port} on {host}", "allow {protocol} port {port} on {host}")
def open_port(port: int, host: str, protocol: Literal["tcp", "udp"] = "tcp") -> str:
    """Let inbound traffic through the firewall on one port of a host."""
    return f"Opened {protocol} port {port} on {host}"


@command("block {addresses} at the firewall", "add {addresses} to the denylist")
def block_addresses(addresses: list[str]) -> str:
    """Drop all traffic from some IP addresses."""
    return f"Blocked {', '.join(addresses)}"


@command(
    "grant {user} {role} access to {system}",
    "grant {user} {role} access to {system} for {duration}",
)
def grant_access(
    user: User, role: Role, system: str, duration: timedelta = timedelta(hours=8)
) -> str:
    """Give a person a temporary role in a system."""
    return f"{user} is {role.value} in {system} for {duration}"


@command("who has access to {system}", "list users of {system}")
def list_access(system: str) -> str:
    """Show the people who can get into a system."""
    return f"People with access to {system}: none"


@command("turn security alerts {enabled} in {channel}", "set alerts {enabled} for {channel}")
def set_alerts(enabled: bool, channel: Channel) -> str:
    """Start or stop posting security alerts in a channel."""
    return f"Alerts are {'on' if enabled else 'off'} in {channel}"


@command("which certificates expire soon", "show expiring certificates")
def expiring_certificates() -> str:
    """List the TLS certificates that are close to expiry."""
    return f"{0} certificates expire in the next 30 days"


@command("report incident {details}", "log a security incident {details}")
def report_incident(details: Text) -> str:
    """Report a security incident to the response team."""
    return f"Incident reported: {details}"
