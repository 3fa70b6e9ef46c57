"""A platform team's commands: deploys, scaling, feature flags and incidents."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command

Env = Literal["development", "staging", "production"]


class Severity(Enum):
    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"


@command("deploy {service} to {env}", "ship {service} to {env}")
def deploy(service: str, env: Env) -> str:
    """Deploy the latest build of a service."""
    return f"Deploying {service} to {env}"


@command("roll back {service}", "roll back {service} in {env}")
def roll_back(service: str, env: Env = "production") -> str:
    """Return a service to its previous release."""
    return f"Rolling back {service} in {env}"


@command("scale {service} to {replicas} replicas", "run {replicas} replicas of {service}")
def scale(service: str, replicas: int) -> str:
    """Change how many replicas of a service are running."""
    return f"Scaling {service} to {replicas} replicas"


@command("turn {enabled} flag {flag}", "set flag {flag} to {enabled}")
def set_flag(flag: str, enabled: bool) -> str:
    """Turn a feature flag on or off."""
    return f"Flag {flag} is {'on' if enabled else 'off'}"


@command("send {percent} percent of traffic to {service} canary", "canary {service} at {percent}")
def set_canary(service: str, percent: float) -> str:
    """Route a percentage of a service's traffic to its canary."""
    return f"The {service} canary now gets {percent}% of traffic"


@command("lock {env}", "lock {env} for {duration}", "freeze deploys to {env}")
def lock_env(env: Env, duration: timedelta = timedelta(hours=1)) -> str:
    """Block deploys to an environment for a while."""
    return f"Locked {env} for {duration}"


@command("unlock {env}", "unfreeze deploys to {env}")
def unlock_env(env: Env) -> str:
    """Allow deploys to an environment again."""
    return f"Unlocked {env}"


@command("declare {severity} incident {summary}", "open {severity} incident {summary}")
def declare_incident(severity: Severity, summary: Text) -> str:
    """Declare an incident and start its timeline."""
    return f"Declared a {severity.value} incident: {summary}"


@command("page {people}", "page {people} to {channel}")
def page(people: list[User], channel: Channel | None = None) -> str:
    """Page people and ask them to join an incident."""
    return f"Paged {len(people)} people to {channel or 'the incident channel'}"


@command("who is on call", "show the on-call schedule")
def on_call() -> str:
    """Show who is on call right now."""
    return f"On call until {'Monday'}: {'Priya'}"
