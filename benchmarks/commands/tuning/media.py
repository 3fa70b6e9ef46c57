"""Commands of a newsroom: articles, newsletters and live streams."""

from datetime import datetime, timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Section(Enum):
    POLITICS = "politics"
    BUSINESS = "business"
    TECHNOLOGY = "technology"
    CULTURE = "culture"


@command("publish {slug}", "publish {slug} in {section}")
def publish_article(slug: str, section: Section | None = None) -> str:
    """Put an article live on the site."""
    return f"Published {slug} in {section.value if section else 'its usual section'}"


@command("unpublish {slug}", "take down article {slug}")
def unpublish_article(slug: str) -> str:
    """Remove an article from the site and make it a draft again."""
    return f"Unpublished {slug}"


@command("assign {slug} to {editors}", "ask {editors} to review {slug}")
def assign_editors(slug: str, editors: list[User]) -> str:
    """Choose who edits an article."""
    return f"{slug} is with {', '.join(map(str, editors))}"


@command("turn paywall {enabled} for {slug}", "set paywall on {slug} to {enabled}")
def set_paywall(slug: str, enabled: bool) -> str:
    """Make an article free to read or for subscribers only."""
    return f"The paywall on {slug} is {'on' if enabled else 'off'}"


@command("add correction to {slug} saying {note}", "correct {slug} with note {note}")
def add_correction(slug: str, note: Text) -> str:
    """Append a correction notice to an article."""
    return f"Added a correction to {slug}: {note}"


@command("schedule {edition} newsletter for {when}", "queue {edition} edition for {when}")
def schedule_newsletter(edition: Literal["daily", "weekly", "members"], when: datetime) -> str:
    """Set the time at which a newsletter goes out."""
    return f"The {edition} newsletter goes out at {when:%a %d %b %H:%M}"


@command("share top stories in {channel}", "share top {count} stories in {channel}")
def share_top_stories(channel: Channel, count: int = 5) -> str:
    """Post the most read articles in a channel."""
    return f"Shared the top {count} stories in {channel}"


@command("how many people are watching", "show stream viewers")
def stream_viewers() -> str:
    """Show the size of the live stream's audience."""
    return f"{2315:,} people are watching"


@command("set stream bitrate to {mbps}", "stream at {mbps} mbps")
def set_bitrate(mbps: float) -> str:
    """Change the video bitrate of the live stream."""
    return f"Streaming at {mbps} Mbps"


@command("run ad break for {length}", "play ads for {length}")
def run_ad_break(length: timedelta) -> str:
    """Interrupt the live stream with commercials."""
    return f"Playing ads for {length}"
