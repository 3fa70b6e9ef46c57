"""Read a date and time, relative to the asker's own clock.

General date parsers find a date in nearly anything ("5" is May). This reads only what is clear.
"""

import re
from datetime import UTC, date, datetime, time, timedelta

from .quantities import duration, number


def _by_name(names: str, **also: int) -> dict[str, int]:
    numbered = enumerate(names.split())
    return {form: value for value, name in numbered for form in (name, name[:3])} | also


_WEEKDAYS = _by_name(
    "monday tuesday wednesday thursday friday saturday sunday", tues=1, thur=3, thurs=3
)
_MONTHS = _by_name(
    "january february march april may june july august september october november december", sept=8
)
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1, "tmrw": 1, "the day after tomorrow": 2}
_PARTS_OF_DAY = {"morning": 9, "afternoon": 14, "evening": 18, "night": 21}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})"
_ORDINAL = r"(?:the )?(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?: ,)?(?: (?P<year>\d{4}))?"
_DATES = [
    re.compile(f"{_MONTH} {_ORDINAL}{_YEAR}"),
    re.compile(f"{_ORDINAL}(?: of)? {_MONTH}{_YEAR}"),
]
_CLOCK = re.compile(r"(\d{1,2}|[a-z]{3,6})(?:[:.](\d\d))?(?: o'clock)? ?(?:([ap])\.?m\.?)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\dt\d\d:\d\d\S*")


def moment(text: str, now: datetime) -> tuple[datetime, bool] | None:
    """Give the moment that `text` names, and whether that took no guess."""
    try:
        return _moment(text, now)
    except (ValueError, OverflowError):  # Such as 30 February.
        return None


def _moment(text: str, now: datetime) -> tuple[datetime, bool] | None:
    if text == "now":
        return now, True
    if span := re.fullmatch(r"in (.+)|(.+) from now|(.+) (ago)", text):
        seconds = duration(span[1] or span[2] or span[3])
        if seconds is None:
            return None
        later = now.astimezone(UTC) + timedelta(seconds=-seconds if span[4] else seconds)
        return later.astimezone(now.tzinfo), True
    if _ISO.fullmatch(text):
        given = datetime.fromisoformat(text.upper())
        return given.astimezone(now.tzinfo) if given.tzinfo else given.replace(
            tzinfo=now.tzinfo
        ), True
    if text.endswith(" utc"):
        in_utc = _moment(text.removesuffix(" utc"), now.astimezone(UTC))
        return in_utc and (in_utc[0].astimezone(now.tzinfo), in_utc[1])

    text = text.replace("tonight", "today night")
    text = re.sub(r"this (?=morning|afternoon|evening)", "today ", text)
    words = text.split()
    for cut in range(len(words) + 1):
        first, second = " ".join(words[:cut]), " ".join(words[cut:])
        for day_text, time_text in ((first, second), (second, first)):
            day = _day(day_text.removeprefix("on "), now.date()) if day_text else (now.date(), True)
            clock = day and _time(time_text.removeprefix(", "), has_day=bool(day_text))
            if day and clock:
                found = datetime.combine(day[0], clock[0], now.tzinfo)
                is_small_hours = "night" in time_text.split() and found.hour < 6
                if is_small_hours or (not day_text and found <= now):
                    found += timedelta(days=1)
                return found, day[1] and clock[1]
    return None


def _day(text: str, today: date) -> tuple[date, bool] | None:
    if text in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[text]), True
    which, _, name = text.rpartition(" ")
    if name in _WEEKDAYS and which in ("", "this", "next", "last"):
        ahead = (_WEEKDAYS[name] - today.weekday()) % 7
        if which == "last":
            return today + timedelta(days=ahead - 7), True
        # People disagree on "next Friday", and on "Friday" said on a Friday.
        if ahead == 0 and which != "this":
            return today + timedelta(days=7), False
        return today + timedelta(days=ahead), which != "next"
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text), True
    for pattern in _DATES:
        if parts := pattern.fullmatch(text):
            month, day = _MONTHS[parts["month"]] + 1, int(parts["day"])
            is_past = not parts["year"] and (month, day) < (today.month, today.day)
            return date(int(parts["year"] or today.year) + is_past, month, day), not is_past
    return None


def _time(text: str, *, has_day: bool) -> tuple[time, bool] | None:
    if not text:
        return (time(9), False) if has_day else None
    part = next((part for part in _PARTS_OF_DAY if part in text.split()), None)
    if part:
        text = re.sub(rf"(in the )?{part}", "", text).strip()
        if not text:
            return (time(_PARTS_OF_DAY[part]), False) if has_day else None
    is_introduced, text = text.startswith("at "), text.removeprefix("at ")
    if text in ("noon", "midday"):
        return time(12), True
    if text == "midnight":
        return (time(23, 59), False) if has_day else (time(0), True)
    clock = _CLOCK.fullmatch(text)
    hour = number(clock[1]) if clock else None
    if not clock or not isinstance(hour, int):
        return None
    is_before_noon = part == "morning" or (part == "night" and hour % 12 < 5)
    half = clock[3] or (part and ("a" if is_before_noon else "p"))
    minute = int(clock[2] or 0)
    if half:
        return (time(hour % 12 + 12 * (half == "p"), minute), True) if 0 < hour <= 12 else None
    if not (":" in text or is_introduced or "clock" in text):
        return None
    if hour >= 13 or text.startswith("0") or (clock[2] and hour >= 10):
        return time(hour, minute), True
    # Between one and seven, working people mean the afternoon.
    return time(hour + 12 * (hour <= 7), minute), False
