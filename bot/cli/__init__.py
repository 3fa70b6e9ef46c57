"""The `waypost` command. Each subcommand imports what it needs, so that `--help` is quick."""

import logging
import sys

import click

from ..errors import WaypostError
from .chatting import chat, run
from .doctor import doctor
from .inspecting import classify, evaluate, log, route
from .scaffold import init


@click.group(commands=[init, chat, run, classify, route, log, evaluate, doctor])
@click.version_option(package_name="waypost")
def cli() -> None:
    """A Slack bot that answers questions, runs commands and logs the rest.

    Run it in the bot's folder.
    """


def main() -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")
    try:
        cli()
    except WaypostError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(1)
