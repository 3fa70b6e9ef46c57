"""Who may use the bot, and which commands."""

from dataclasses import dataclass

from .commands.declare import Command
from .markup import escape
from .message import Message
from .platform import Directory
from .settings import Settings


@dataclass(frozen=True)
class Access:
    """Each check gives the reason for a refusal, in Slack markup, or None to allow."""

    directory: Directory
    settings: Settings

    def refuses_place(self, message: Message) -> str | None:
        if self.settings.allow_shared_channels:
            return None
        # A slash command does not say whether its channel is shared.
        is_slash = message.conversation == "slash"
        if message.shared or (is_slash and self.directory.may_be_shared(message.channel)):
            return "I don't answer or run commands in channels shared with other organisations."
        return None

    def refuses_person(self, user: str, *, fresh: bool = False) -> str | None:
        standing = self.directory.person(user, fresh=fresh).standing
        if standing == "unknown":
            return "I couldn't check your account with Slack, so I did nothing. Please try again."
        if self._welcomes(standing):
            return None
        return "Sorry, I only work for full members of this workspace."

    def refuses_command(
        self, command: Command, user: str, channel: str | None, *, fresh: bool = False
    ) -> str | None:
        places = command.channels
        if channel and places and not self.directory.channel_is_among(channel, places):
            return f"`{command.name}` can only be run in {show_names(places)}."
        if command.allow and not self.directory.user_is_among(user, command.allow, fresh=fresh):
            return f"I couldn't confirm that you may run `{command.name}`, so I didn't run it."
        return None

    def may_keep(self, message: Message) -> bool:
        if not message.shared or self.settings.allow_external:
            return True
        return self.directory.person(message.user).standing in ("member", "guest")

    def _welcomes(self, standing: str) -> bool:
        allowed = {"guest": self.settings.allow_guests, "external": self.settings.allow_external}
        return allowed.get(standing, True)


def show_names(names: tuple[str, ...]) -> str:
    """Show users, groups and channels, linked where the id is known."""
    forms = dict.fromkeys("UW", "<@{}>") | dict.fromkeys("CG", "<#{}>") | {"S": "<!subteam^{}>"}
    return " or ".join(forms.get(name[0], "{}").format(escape(name)) for name in names)
