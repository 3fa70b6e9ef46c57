"""`waypost doctor`. Each check gives what it found, or raises with how to fix it."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from ..errors import StorageError, WaypostError

if TYPE_CHECKING:
    from ..core import Core


@click.command()
def doctor() -> None:
    """Check tokens, scopes, database, Redis, models, handlers and knowledge."""
    from ..app import Waypost

    checks: list[Callable[[Core], str]] = [_tokens, _scopes, _database, _redis]
    checks += [_classifier, _embedder, _handlers, _knowledge]
    failed = False
    with Waypost() as bot:
        for check in checks:
            try:
                verdict, detail = "ok", check(bot.core)
            except WaypostError as error:
                verdict, detail, failed = "FAIL", str(error), True
            click.echo(
                f"{verdict:4}  {check.__name__[1:]:10}  " + detail.replace("\n", "\n" + " " * 18)
            )
    sys.exit(failed)


def _tokens(core: "Core") -> str:
    from ..slack.connection import Credentials

    credentials = Credentials.from_environment()
    team = credentials.identify().get("team")
    if not credentials.app_token:
        return f"{team}, by HTTP (only a request from Slack can test the signing secret)"
    credentials.socket_url()
    return f"{team}, by Socket Mode"


def _scopes(core: "Core") -> str:
    from ..slack.connection import Credentials
    from ..slack.manifest import SCOPES

    try:
        headers = Credentials.from_environment().identify().headers
    except WaypostError:
        raise WaypostError("Not checked. Fix the tokens first.") from None
    granted = next((v for name, v in headers.items() if name.lower() == "x-oauth-scopes"), "")
    missing = sorted(SCOPES.keys() - granted.replace(",", " ").split())
    if missing:
        lines = [f"{scope}, for {SCOPES[scope]}" for scope in missing]
        raise WaypostError(
            "\n".join(["Add these bot scopes, then reinstall the Slack app:", *lines])
        )
    return f"all {len(SCOPES)} granted"


def _database(core: "Core") -> str:
    try:
        core.database.renew_claims()
    except StorageError as error:
        raise WaypostError(f"{error}\nCheck database_url, permissions and disk space.") from None
    return "writable and up to date"


def _redis(core: "Core") -> str:
    from redis import RedisError

    from ..cache import redis_client

    if not core.settings.redis_url:
        return "not set, so predictions are cached in the process alone"
    try:
        redis_client(core.settings.redis_url, timeout=2).set("waypost:probe", 1, ex=1)
    except RedisError as error:
        raise WaypostError(
            f"{error}\nStart Redis, or correct or unset WAYPOST_REDIS_URL."
        ) from None
    return "reachable and writable"


def _classifier(core: "Core") -> str:
    from ..core import load_classifier

    try:
        return f"version {load_classifier(None).version}"
    except WaypostError as error:
        raise WaypostError(f"{error}\nReinstall Waypost.") from None


def _embedder(core: "Core") -> str:
    from waypost.knowledge_base import DEFAULT_EMBEDDER, Embedder, KnowledgeError

    model = core.settings.embedder or DEFAULT_EMBEDDER
    try:
        Embedder(model)
    except KnowledgeError as error:
        raise WaypostError(str(error)) from None
    return model


def _handlers(core: "Core") -> str:
    commands = core.catalogue.matcher.commands.values()
    if not core.settings.approvals_channel and (names := [c.name for c in commands if c.approve]):
        raise WaypostError(
            f"{', '.join(names)} needs approval. Set approvals_channel to a channel id."
        )
    return f"{len(commands)} commands"


def _knowledge(core: "Core") -> str:
    from waypost.knowledge_base import read_folder

    passages, problems = read_folder(core.folder / "knowledge")
    if problems:
        raise WaypostError("\n".join([*problems, "Correct these, or move them out of knowledge/."]))
    return (
        f"{len(passages)} passages" if passages else "none; put Markdown or a CSV FAQ in knowledge/"
    )
