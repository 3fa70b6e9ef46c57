"""Which kind of argument each annotation stands for."""

from datetime import datetime, timedelta
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin

from .choices import SWITCH, Choice, json_form
from .kinds import Duration, Kind, Mention, Moment, Name, Number, RestOfMessage
from .lists import Several
from .types import Channel, Text, User

SUPPORTED = (
    "str, Text, int, float, bool, Literal, Enum, timedelta, datetime, User, Channel or list[str]"
)
_SIMPLE: dict[Any, Kind] = {
    str: Name(),
    Text: RestOfMessage(),
    int: Number(whole=True),
    float: Number(whole=False),
    bool: SWITCH,
    timedelta: Duration(),
    datetime: Moment(),
    User: Mention(User),
    Channel: Mention(Channel),
}


def kind_of(annotation: Any) -> Kind | None:
    """Give the kind for a parameter's annotation, or None if it is not supported."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return kind_of(inner[0])
    if isinstance(annotation, NewType):
        return kind_of(annotation.__supertype__)
    if origin in (Union, UnionType):
        present = [each for each in inner if each is not NoneType]
        return kind_of(present[0]) if len(present) == 1 else None
    if origin is list and inner:
        item = kind_of(inner[0])
        return (
            None
            if item is None or item.takes_everything or isinstance(item, Several)
            else Several(item)
        )
    if origin is Literal:
        spellings = {str(json_form(each)): each for each in inner}
        return Choice(spellings, list(spellings))
    if isinstance(annotation, type) and issubclass(annotation, Enum) and len(annotation):
        spellings = {each.name.lower(): each for each in annotation}
        spellings |= {
            str(each.value): each for each in annotation if isinstance(each.value, str | int)
        }
        return Choice(spellings, [json_form(each).lower() for each in annotation])
    return _SIMPLE.get(annotation) if isinstance(annotation, type) else None
