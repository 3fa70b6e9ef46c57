"""Slack's limits on blocks and on the rate of calls."""

import math
import time
from collections.abc import Iterator
from typing import Any

LONGEST_TEXT = 40_000
_MOST_ELEMENTS = {"context": 10, "actions": 25}
_LONGEST_BLOCK_TEXT = {"section": 3000, "header": 150}
_KNOWN_BLOCKS = {*_MOST_ELEMENTS, *_LONGEST_BLOCK_TEXT, "markdown", "divider", "image", "input"}
_KNOWN_BLOCKS |= {"rich_text", "table", "file", "video"}


def block_error(blocks: list[dict[str, Any]], *, is_view: bool = False) -> str | None:
    """Give the error with which Slack would reject these blocks."""
    if len(blocks) > (100 if is_view else 50) or not all(map(_is_valid, blocks)):
        return "invalid_blocks"
    if sum(len(block["text"]) for block in blocks if block["type"] == "markdown") > 12_000:
        return "invalid_blocks"
    return "msg_blocks_too_long" if not is_view and sum(map(len, texts(blocks))) > 13_200 else None


def texts(value: Any) -> Iterator[str]:
    """Give every text in some blocks."""
    if isinstance(value, list):
        for each in value:
            yield from texts(each)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from [each] if key == "text" and isinstance(each, str) else texts(each)


def _is_valid(block: dict[str, Any]) -> bool:
    kind, fields, elements = block.get("type"), block.get("fields", []), block.get("elements", [])
    if kind not in _KNOWN_BLOCKS or len(block.get("block_id", "")) > 255:
        return False
    if kind in _LONGEST_BLOCK_TEXT:
        length = sum(map(len, texts(block.get("text"))))
        if length > _LONGEST_BLOCK_TEXT[kind] or not (length or fields):
            return False
    return (
        len(fields) <= 10
        and all(len(text) <= 2000 for text in texts(fields))
        and len(elements) <= _MOST_ELEMENTS.get(kind, math.inf)
        and all(
            0 < sum(map(len, texts(button.get("text")))) <= 75
            and len(button.get("value", "")) <= 2000
            for button in elements
            if button.get("type") == "button"
        )
    )


class RateLimits:
    """Token buckets. Slack allows short bursts, without saying how long."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def wait(self, key: str, per_minute: int, burst: int) -> int:
        """Count a call. Give 0 if it may go ahead, else the seconds for Retry-After."""
        now = time.monotonic()
        tokens, then = self._buckets.get(key, (burst, now))
        tokens = min(burst, tokens + (now - then) * per_minute / 60)
        self._buckets[key] = (tokens - 1 if tokens >= 1 else tokens, now)
        return 0 if tokens >= 1 else math.ceil((1 - tokens) * 60 / per_minute)
