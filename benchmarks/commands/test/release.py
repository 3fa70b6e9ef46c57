"""Commands of a mobile release team: branches, builds, tests and app stores."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Store(Enum):
    APPLE = "app store"
    GOOGLE = "google play"
    AMAZON = "amazon appstore"


@command("freeze {branch}", "freeze {branch} for {duration}")
def freeze_branch(branch: str, duration: timedelta | None = None) -> str:
    """Stop merges into a branch."""
    return f"Froze {branch} for {duration or 'now'}"


@command("unfreeze {branch}", "lift the freeze on {branch}")
def unfreeze_branch(branch: str) -> str:
    """Allow merges into a frozen branch again."""
    return f"Unfroze {branch}"


@command("build {branch} for {platform}", "build {branch} for {platform} with cache {cache}")
def start_build(branch: str, platform: Literal["ios", "android"], cache: bool = True) -> str:
    """Start a build of the app from a branch."""
    return f"Building {branch} for {platform}, cache {'on' if cache else 'off'}"


@command("run {suites} tests on build {build}", "test build {build} with {suites}")
def run_tests(
    suites: list[Literal["unit", "smoke", "integration", "accessibility"]], build: int
) -> str:
    """Run test suites against a build."""
    return f"Running {', '.join(suites)} on build {build}"


@command("what is the status of build {build}", "show build {build}")
def build_status(build: int) -> str:
    """Show whether a build is running, has passed or has failed."""
    return f"Build {build} passed"


@command("submit build {build} to {store}", "upload build {build} to {store}")
def submit_build(build: int, store: Store) -> str:
    """Send a build to an app store for review."""
    return f"Submitted build {build} to {store.value}"


@command("roll out {version} to {percent} percent", "set rollout of {version} to {percent}")
def set_rollout(version: str, percent: float) -> str:
    """Change the share of users who get a version."""
    return f"{version} goes to {percent}% of users"


@command("make {user} release captain", "hand the release to {user}")
def set_captain(user: User) -> str:
    """Put someone in charge of the current release."""
    return f"{user} is release captain"


@command("what is blocking the release", "list release blockers")
def release_blockers() -> str:
    """List the open bugs that hold up the next release."""
    return f"{0} bugs block the release"


@command("announce in {channel} {message}", "post a release update to {channel} {message}")
def announce(channel: Channel, message: Text) -> str:
    """Post a release announcement in a channel."""
    return f"Posted in {channel}: {message}"
