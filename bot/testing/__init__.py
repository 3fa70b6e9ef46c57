"""Test a bot against a stand-in Slack. See docs/testing.md."""

from .chat import Chat
from .server import FakeSlack
from .web_api import BOT_USER, TEAM, Failure, Post

__all__ = ["BOT_USER", "TEAM", "Chat", "Failure", "FakeSlack", "Post"]
