"""Sample commands. They only pretend, so try them freely. Edits load while the bot runs."""

from datetime import timedelta
from typing import Literal

from waypost.bot import Context, Text, command


@command("deploy {service} to {env}", "ship {service} to {env}")
def deploy(service: str, env: Literal["staging", "production"]) -> str:
    """Deploy the latest build of a service."""
    return f"Deploying {service} to {env}"


@command("restart {service}", confirm=True)
def restart(service: str) -> str:
    """Restart a service."""
    return f"Restarted {service}"


@command("mute alerts for {duration}", "mute alerts")
def mute_alerts(duration: timedelta = timedelta(hours=1)) -> str:
    """Silence the alerts for a while."""
    return f"Alerts are muted for {duration.total_seconds() / 60:g} minutes"


@command("open ticket {summary}")
def open_ticket(ctx: Context, summary: Text) -> str:
    """Open a ticket with the help desk."""
    return f"Opened a ticket for {ctx.user}: {summary}"


@command("who is on call")
def on_call() -> str:
    """Show who is on call."""
    return "The platform team is on call this week"
