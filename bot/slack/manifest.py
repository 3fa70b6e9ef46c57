"""The Slack app that Waypost needs."""

from typing import Any

from .events import SLASH_COMMAND

SCOPE_OF_EVENT = {
    "app_home_opened": None,
    "app_mention": "app_mentions:read",
    "message.channels": "channels:history",
    "message.groups": "groups:history",
    "message.im": "im:history",
    "message.mpim": "mpim:history",
}
# Each scope, and what stops working without it.
SCOPES = {
    **{scope: f"hearing {event}" for event, scope in SCOPE_OF_EVENT.items() if scope},
    "chat:write": "replying",
    "users:read": "telling members from guests",
    "commands": SLASH_COMMAND,
    "usergroups:read": "groups in allow= and approve=",
    "channels:read": "#names in channels=",
    "groups:read": "private #names in channels=",
}


def manifest() -> dict[str, Any]:
    return {
        "display_information": {"name": "Waypost"},
        "features": {
            "bot_user": {"display_name": "waypost"},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "slash_commands": [
                {
                    "command": SLASH_COMMAND,
                    "description": "Ask a question or run a command, privately",
                    "usage_hint": "help",
                    "should_escape": True,
                }
            ],
        },
        "oauth_config": {"scopes": {"bot": sorted(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": list(SCOPE_OF_EVENT)},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
        },
    }
