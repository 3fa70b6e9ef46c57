"""Read numbers and durations, in digits or in words. Each gives None for anything else."""

import re

from text_to_num import text2num

_DIGITS = re.compile(r"[-+]?(?:(?:\d{1,18}|\d{1,3}(?:,\d{3}){1,5})(?:\.\d{1,18})?|\.\d{1,18})")
_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_UNITS = {
    name: seconds
    for names, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": _MINUTE,
        "h hr hrs hour hours": _HOUR,
        "d day days": _DAY,
        "w wk wks week weeks": 7 * _DAY,
        "fortnight": 14 * _DAY,
    }.items()
    for name in names.split()
}
_UNIT = re.compile(rf"(?<![a-z])({'|'.join(_UNITS)})(?![a-z])")
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "three quarters": 0.75}
_LONGEST_DURATION = 100 * 365 * _DAY


def number(text: str) -> int | float | None:
    if _DIGITS.fullmatch(text):
        digits = text.replace(",", "")
        return float(digits) if "." in digits else int(digits)
    whole, point, decimals = text.partition(" point ")
    if point:
        parts = [number(part) for part in [whole, *decimals.split()]]
        readable = all(isinstance(part, int) for part in parts)
        return number(f"{parts[0]}.{''.join(map(str, parts[1:]))}") if readable else None
    if text.endswith(" and a half"):
        count = number(text.removesuffix(" and a half"))
        return None if count is None else count + 0.5
    text = re.sub(r"^an? (?=hundred|thousand|million|dozen)", "one ", text)
    if text.endswith(" dozen"):
        count = number(text.removesuffix(" dozen"))
        return None if count is None else 12 * count
    # text2num also reads ordinals, a lone "o", and a dangling "and".
    if not text[:1].isalpha() or re.search(r"^(o|and)\b|(st|[^a]nd|rd|th|\band)s?$", text):
        return None
    try:
        return int(text2num(text, "en"))
    except ValueError:
        return None


def duration(text: str) -> int | float | None:
    """Give the seconds in "90s", "1h30m", "two hours" or "an hour and a half"."""
    *pairs, rest = _UNIT.split(text)
    if not pairs or rest.strip() not in ("", "and a half"):
        return None
    seconds = _UNITS[pairs[-1]] / 2 if rest.strip() else 0.0
    for amount, unit in zip(pairs[::2], pairs[1::2], strict=True):
        count = _amount(amount.strip(" ,-").removeprefix("and "))
        if count is None or count < 0 or amount.startswith("-"):
            return None
        seconds += count * _UNITS[unit]
    if seconds > _LONGEST_DURATION:
        return None
    return int(seconds) if seconds.is_integer() else seconds


def _amount(text: str) -> int | float | None:
    if text in ("a", "an"):
        return 1
    if re.fullmatch(r"a couple( of)?", text):
        return 2
    return _FRACTIONS.get(re.sub(r"^an? |( of)? an?$", "", text)) or number(text)
