"""A data team's commands: pipelines, tables and reports."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Access(Enum):
    READ = "read"
    WRITE = "write"
    ADMIN = "admin"


@command("run pipeline {pipeline}", "trigger {pipeline}")
def run_pipeline(pipeline: str) -> str:
    """Start a run of a pipeline now."""
    return f"Started {pipeline}"


@command("pause pipeline {pipeline}", "pause pipeline {pipeline} for {duration}")
def pause_pipeline(pipeline: str, duration: timedelta | None = None) -> str:
    """Stop scheduling a pipeline."""
    return f"Paused {pipeline} for {duration or 'now'}"


@command("resume pipeline {pipeline}", "unpause {pipeline}")
def resume_pipeline(pipeline: str) -> str:
    """Put a paused pipeline back on its schedule."""
    return f"Resumed {pipeline}"


@command("which pipelines are failing", "list failed pipelines")
def failing_pipelines() -> str:
    """List the pipelines whose last run failed."""
    return f"Failing: {', '.join(['ads_import', 'crm_sync'])}"


@command("backfill {table} for {days} days", "reload {days} days of {table}")
def backfill(table: str, days: int) -> str:
    """Rebuild the most recent daily partitions of a table."""
    return f"Backfilling {days} days of {table}"


@command("grant {people} {level} access to {table}", "grant {level} on {table} to {people}")
def grant_access(people: list[User], level: Access, table: str) -> str:
    """Give people access to a table."""
    return f"Gave {len(people)} people {level.value} access to {table}"


@command("sample {percent} percent of {table}", "take a {percent} percent sample of {table}")
def sample_table(table: str, percent: float) -> str:
    """Copy a random sample of a table to your sandbox."""
    return f"Sampling {percent}% of {table}"


@command("send the {report} report to {channel}", "send the {report} report to {channel} as {fmt}")
def send_report(
    report: Literal["revenue", "churn", "marketing", "operations"],
    channel: Channel,
    fmt: Literal["pdf", "csv", "excel"] = "pdf",
) -> str:
    """Post the latest edition of a report in a channel."""
    return f"Sent the {report} report to {channel} as {fmt}"


@command("turn {enabled} quality checks for {table}", "set quality checks on {table} to {enabled}")
def quality_checks(table: str, enabled: bool) -> str:
    """Switch a table's data quality checks on or off."""
    return f"Quality checks on {table} are {'on' if enabled else 'off'}"


@command("log a data issue {description}", "report bad data {description}")
def log_issue(description: Text) -> str:
    """File a ticket about wrong or missing data."""
    return f"Filed: {description}"
