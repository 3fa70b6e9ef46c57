"""`waypost chat` and `waypost run`."""

import logging
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

import click

from .streams import line_batches, show

logger = logging.getLogger("waypost")


@click.command()
def chat() -> None:
    """Talk to the bot in the terminal, or pipe lines to it."""
    from ..app import Waypost
    from ..terminal import Terminal

    with Waypost() as bot:
        bot.core.database.open()
        terminal = Terminal(bot.service, show)
        if bot.core.library.loading:
            click.echo("Loading the embedder and reading the documents.", err=True)
        for line in _typed() if sys.stdin.isatty() else (x for b in line_batches() for x in b):
            if line.strip():
                terminal.hear(line.strip())
        terminal.finish()


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives input() history and editing.
    click.echo("Ask a question, or say `help`. Ctrl-D leaves.")
    with suppress(EOFError):
        while True:
            yield input("you> ")
    click.echo()


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen for HTTP.")
@click.option("--port", default=3000, type=click.IntRange(1, 65535), show_default=True)
def run(host: str, port: int) -> None:
    """Connect to Slack: by Socket Mode if SLACK_APP_TOKEN is set, else by HTTP."""
    from ..app import Waypost
    from ..slack.connection import EVENTS_PATH, Credentials, connect

    credentials = Credentials.from_environment()
    logger.setLevel(logging.INFO)
    stopping = threading.Event()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: stopping.set())
    with Waypost() as bot:
        bot.core.database.open()
        disconnect = connect(bot.service, credentials, host=host, port=port)
        way = "Socket Mode" if credentials.app_token else f"http://{host}:{port}{EVENTS_PATH}"
        logger.info("Waypost is ready on %s", way)
        stopping.wait()
        disconnect()
