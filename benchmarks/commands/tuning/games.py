"""Commands of a game's live operations team: servers, players, bans and events."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command


class Region(Enum):
    EUROPE = "europe"
    AMERICAS = "americas"
    ASIA = "asia"
    OCEANIA = "oceania"


@command("restart servers {servers}", "reboot {servers}")
def restart_servers(servers: list[str]) -> str:
    """Restart one or more game servers."""
    return f"Restarting {', '.join(servers)}"


@command("how many players are online", "show player count")
def players_online() -> str:
    """Count the players who are connected now."""
    return f"{12480:,} players are online"


@command("ban {player}", "ban {player} for {duration}", "suspend player {player} for {duration}")
def ban_player(player: str, duration: timedelta | None = None) -> str:
    """Ban a player, for good unless a length is given."""
    return f"Banned {player} for {duration or 'good'}"


@command("unban {player}", "lift ban on {player}")
def unban_player(player: str) -> str:
    """Let a banned player back into the game."""
    return f"Unbanned {player}"


@command("give {player} {amount} {currency}", "credit {amount} {currency} to {player}")
def grant_currency(player: str, amount: int, currency: Literal["gold", "gems", "tokens"]) -> str:
    """Add in-game currency to a player's account."""
    return f"Gave {player} {amount} {currency}"


@command("set xp multiplier to {factor}", "set xp multiplier to {factor} in {region}")
def set_xp_multiplier(factor: float, region: Region | None = None) -> str:
    """Change how fast players earn experience, in one region or everywhere."""
    return f"XP is x{factor} in {region.value if region else 'every region'}"


@command("turn pvp {enabled} for {server}", "set pvp on {server} to {enabled}")
def set_pvp(server: str, enabled: bool) -> str:
    """Allow or forbid combat between players on a server."""
    return f"PvP on {server} is {'on' if enabled else 'off'}"


@command("make {host} host of {event}", "assign event {event} to {host}")
def assign_event_host(event: str, host: User) -> str:
    """Choose the staff member who runs an in-game event."""
    return f"{host} now hosts {event}"


@command("post leaderboard in {channel}", "post top {places} players in {channel}")
def post_leaderboard(channel: Channel, places: int = 10) -> str:
    """Share the season's rankings in a channel."""
    return f"Posted the top {places} in {channel}"


@command("broadcast {message}", "announce in game {message}")
def broadcast(message: Text) -> str:
    """Show a message to every player who is online."""
    return f"Broadcast sent: {message}"
