"""Settings, from `waypost.toml` and `WAYPOST_*` variables. A variable wins over the file."""

import json
import os
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from .errors import SettingsError

FILE = "waypost.toml"
_PREFIX = "WAYPOST_"

ChannelId = Annotated[str, Field(pattern=r"^[CG][A-Z0-9]+$")]


class Settings(BaseModel):
    """Described one by one in docs/settings.md."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    database_url: str | None = None
    redis_url: Annotated[str, Field(pattern=r"^(rediss?|unix)://")] | None = None
    embedder: str | None = None
    ask_whom: str = "a teammate"
    channel_modes: dict[ChannelId, Literal["questions", "mentions", "helpdesk"]] = {}
    approvals_channel: ChannelId | None = None
    allow_guests: bool = False
    allow_external: bool = False
    allow_shared_channels: bool = False
    retention_days: Annotated[int, Field(gt=0, le=36500)] = 90

    @field_validator("channel_modes", mode="before")
    @classmethod
    def _from_json(cls, value: Any) -> Any:
        return json.loads(value) if isinstance(value, str) else value

    @classmethod
    def load(cls, folder: Path, **overrides: Any) -> "Settings":
        from_file, from_variables = _read_file(folder / FILE), _read_variables()
        try:
            return cls(**from_file | from_variables | overrides)
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0])
            if name in overrides:
                where = name
            elif name in from_variables:
                where = _PREFIX + name.upper()
            else:
                where = f"{name} in {FILE}"
            if problem["type"] == "extra_forbidden":
                choices = get_close_matches(name, cls.model_fields, 1) or cls.model_fields
                raise SettingsError(
                    f"{where} is not a setting. Try {', '.join(choices)}."
                ) from None
            # A URL can hold a password.
            given = "" if name.endswith("_url") else f", got {problem['input']!r}"
            raise SettingsError(f"Bad setting {where}: {problem['msg']}{given}.") from None


def _read_file(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {path}: {error}.") from None


def _read_variables() -> dict[str, Any]:
    named = {
        variable.removeprefix(_PREFIX).lower(): value
        for variable, value in os.environ.items()
        if variable.startswith(_PREFIX) and value
    }
    # Kubernetes sets WAYPOST_PORT and the like, so only what looks like a setting is read.
    return {
        name: value
        for name, value in named.items()
        if get_close_matches(name, Settings.model_fields, cutoff=0.85)
    }
