"""Commands of a team that runs virtual machines, databases, DNS and certificates."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Engine(Enum):
    POSTGRES = "postgres"
    MYSQL = "mysql"
    MONGODB = "mongodb"


@command("start vm {name}", "power on {name}")
def start_vm(name: str) -> str:
    """Start a stopped virtual machine."""
    return f"Starting {name}"


@command("stop vm {name}", "shut down {name}")
def stop_vm(name: str) -> str:
    """Shut down a running virtual machine."""
    return f"Stopping {name}"


@command(
    "create {engine} database {name}",
    "create {engine} database {name} with {storage_gb} GB",
)
def create_database(engine: Engine, name: str, storage_gb: int = 20) -> str:
    """Provision a new managed database."""
    return f"Creating {name} on {engine.value} with {storage_gb} GB"


@command("turn backups {enabled} for {database}", "set nightly backups of {database} to {enabled}")
def set_backups(database: str, enabled: bool) -> str:
    """Enable or disable the nightly backups of a database."""
    return f"Nightly backups of {database} are {'on' if enabled else 'off'}"


@command("point {hostname} at {target}", "set dns for {hostname} to {target}")
def point_dns(hostname: str, target: str) -> str:
    """Create or update the DNS record of a hostname."""
    return f"{hostname} now resolves to {target}"


@command("renew certificates for {domains}", "reissue tls for {domains}")
def renew_certificates(domains: list[str]) -> str:
    """Renew the TLS certificates of one or more domains."""
    return f"Renewing certificates for {', '.join(domains)}"


@command("which certificates expire soon", "list expiring certificates")
def expiring_certificates() -> str:
    """Show the certificates that expire within a month."""
    return f"{3} certificates expire within a month"


@command(
    "grant {user} {level} access to {host}",
    "grant {user} {level} access to {host} for {duration}",
)
def grant_access(
    user: User,
    level: Literal["readonly", "operator", "administrator"],
    host: str,
    duration: timedelta = timedelta(hours=1),
) -> str:
    """Give someone a temporary login on a machine."""
    return f"{user} has {level} access to {host} for {duration}"


@command("alert {channel} at {dollars} dollars a day", "set spend alert to {dollars} in {channel}")
def set_spend_alert(channel: Channel, dollars: float) -> str:
    """Warn a channel whenever the daily cloud bill passes an amount."""
    return f"{channel} will hear when a day costs more than ${dollars:.2f}"


@command("open provider ticket {details}", "ask cloud support {details}")
def open_provider_ticket(details: Text) -> str:
    """Open a support case with the cloud provider."""
    return f"Opened a support case: {details}"
