"""The `command` decorator, and the checks that refuse a mistake when it is declared."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, timedelta, tzinfo
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack

from ..errors import CommandError
from ..markup import escape
from .annotations import SUPPORTED, kind_of
from .kinds import Kind
from .types import Context
from .words import BARE_ARTICLES, split

Handler = TypeVar("Handler", bound=Callable[..., Any])

_PEOPLE = re.compile(r"[UWS][A-Z0-9]+|@[\w.-]+")
_PLACES = re.compile(r"[CGD][A-Z0-9]+|#[\w.-]+")


class Options(TypedDict, total=False):
    allow: Sequence[str]
    channels: Sequence[str]
    confirm: bool
    approve: Sequence[str]
    timeout: float | timedelta
    exclusive: bool


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    kind: Kind
    required: bool


@dataclass(frozen=True)
class Phrase:
    """A declared wording. Each of its `parts` is a literal word or a parameter."""

    text: str
    parts: tuple[str | Parameter, ...]

    @cached_property
    def literals(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]

    @property
    def shape(self) -> tuple[str, ...]:
        """The same for two phrases that match the same messages."""
        parts = (part for part in self.parts if part not in BARE_ARTICLES)
        return tuple(part if isinstance(part, str) else part.kind.description for part in parts)


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    function: Callable[..., Any]
    summary: str
    phrases: tuple[Phrase, ...]
    parameters: dict[str, Parameter]
    context_parameter: str | None
    allow: tuple[str, ...] | None
    channels: tuple[str, ...] | None
    approve: tuple[str, ...] | None
    confirm: bool
    timeout: float
    exclusive: bool

    @cached_property
    def origin(self) -> tuple[Path, str, list[str]]:
        file = Path(inspect.unwrap(self.function).__code__.co_filename).resolve()
        return file, self.name, [phrase.text for phrase in self.phrases]

    @cached_property
    def shapes(self) -> dict[tuple[str, ...], str]:
        return {phrase.shape: phrase.text for phrase in self.phrases}

    def revive(self, args: dict[str, Any], time_zone: tzinfo) -> dict[str, Any]:
        """Turn arguments from their JSON form into what the handler takes."""
        return {k: self.parameters[k].kind.revive(value, time_zone) for k, value in args.items()}

    def wanted(self, args: dict[str, Any], invalid: dict[str, str] | None) -> str | None:
        """Name the next argument to ask for: a required one, or one that could not be read."""
        unset = (p for p in self.parameters.values() if p.name not in args)
        return next((p.name for p in unset if p.required or p.name in (invalid or {})), None)

    def accepts(self, args: dict[str, Any]) -> bool:
        """Tell whether stored arguments still fit, since the handler may have been edited."""
        try:
            self.revive(args, UTC)
        except (KeyError, TypeError, ValueError):
            return False
        return True


# Commands declared outside a bot's folder: in the host app, or in an installed package.
declared: list[Command] = []
_collector: ContextVar[list[Command]] = ContextVar("collector", default=declared)


@contextmanager
def collecting() -> Iterator[list[Command]]:
    """Keep apart the commands that are declared within the block."""
    collected: list[Command] = []
    token = _collector.set(collected)
    try:
        yield collected
    finally:
        _collector.reset(token)


def command(*phrases: str, **options: Unpack[Options]) -> Callable[[Handler], Handler]:
    """Let people run a function, sync or async, by saying one of `phrases`.

    >>> @command("restart {service}", allow=["@platform"])
    ... def restart(service: str) -> str:
    ...     return f"Restarted {service}"

    Options:
        allow: user ids, and groups by id or "@handle", that may run it. Default: all members.
        channels: channels, by id or "#name", where it may be asked for. Default: anywhere.
        confirm: ask the requester first, even after a full match.
        approve: users and groups, of whom one besides the requester must agree.
        timeout: when to tell the requester that it is still running. Default: 60 seconds.
        exclusive: refuse a second run while one is in progress.
    """
    return registering(lambda new: add(_collector.get(), new), phrases, options)


def add(commands: list[Command], new: Command) -> None:
    """Append a command, unless its name or one of its phrases is taken."""
    for old in commands:
        if old.function is not new.function and old.origin == new.origin:
            commands[commands.index(old)] = new  # Its file has been imported again.
            return
        if old.name == new.name:
            raise CommandError(f"Two commands are named {new.name}. Rename one of the functions.")
        if shared := old.shapes.keys() & new.shapes.keys():
            phrase = new.shapes[shared.pop()]
            raise CommandError(
                f"Commands {old.name} and {new.name} both have the phrase {phrase!r}."
            )
    commands.append(new)


def registering(
    register: Callable[[Command], None], phrases: Sequence[str], options: Options
) -> Callable[[Handler], Handler]:
    if not phrases or not all(isinstance(phrase, str) for phrase in phrases):
        raise CommandError('A command needs a phrase, as in @command("restart {service}").')

    def decorate(function: Handler) -> Handler:
        name = getattr(function, "__name__", repr(function))
        try:
            new = _declare(function, phrases, options)
        except CommandError as error:
            raise CommandError(f"Command {name}: {error}") from None
        register(new)
        return function

    return decorate


def _declare(function: Callable[..., Any], texts: Sequence[str], options: Options) -> Command:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise CommandError(f"{min(unknown)} is not one of {', '.join(Options.__annotations__)}.")
    if not hasattr(inspect.unwrap(function), "__code__"):
        raise CommandError("a handler must be a function or a method.")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise CommandError("a handler cannot yield. Use ctx.reply to say several things.")
    parameters, context_parameter = _parameters(function, " ".join(texts))
    phrases = tuple(_phrase(text, parameters) for text in texts)
    placed = {part for phrase in phrases for part in phrase.parts}
    for parameter in parameters.values():
        if parameter not in placed:
            raise CommandError(f"no phrase has {{{parameter.name}}}, and it has no default.")
    timeout = options.get("timeout", 60)
    seconds = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
    if not isinstance(seconds, int | float) or seconds <= 0:
        raise CommandError(f"timeout must be positive seconds or a timedelta, got {timeout!r}.")
    return Command(
        name=function.__name__,
        function=function,
        summary=" ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split()),
        phrases=phrases,
        parameters=parameters,
        context_parameter=context_parameter,
        allow=_names(options, "allow", _PEOPLE, "user ids and @groups"),
        channels=_names(options, "channels", _PLACES, "channel ids and #names"),
        approve=_names(options, "approve", _PEOPLE, "user ids and @groups"),
        confirm=bool(options.get("confirm")),
        timeout=seconds,
        exclusive=bool(options.get("exclusive")),
    )


def _names(options: Any, option: str, form: re.Pattern[str], what: str) -> tuple[str, ...] | None:
    names = options.get(option)
    if names is None:
        return None
    is_list = isinstance(names, list | tuple | set | frozenset)
    if not (is_list and names and all(isinstance(n, str) and form.fullmatch(n) for n in names)):
        raise CommandError(f"{option} must be a list of {what}, got {names!r}.")
    return tuple(names)


def _parameters(
    function: Callable[..., Any], phrases: str
) -> tuple[dict[str, Parameter], str | None]:
    try:
        signature = inspect.signature(function, eval_str=True)
    except NameError as error:
        raise CommandError(f"an annotation cannot be resolved: {error}.") from None
    parameters, context_parameter = {}, None
    for name, parameter in signature.parameters.items():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise CommandError(f"{parameter} cannot be passed by name.")
        if parameter.annotation is Context or name == "ctx":
            context_parameter = name
            continue
        required = parameter.default is parameter.empty
        if f"{{{name}}}" not in phrases and not required:
            continue  # It is the handler's own business, and nobody can set it from chat.
        annotation = parameter.annotation
        if annotation is parameter.empty:
            annotation = str if required or parameter.default is None else type(parameter.default)
        kind = kind_of(annotation)
        if kind is None:
            raise CommandError(f"{name} has the unsupported type {annotation}. Use {SUPPORTED}.")
        parameters[name] = Parameter(name, kind, required)
    return parameters, context_parameter


def _phrase(text: str, parameters: dict[str, Parameter]) -> Phrase:
    parts: list[str | Parameter] = []
    pieces = re.split(r"\{(\w+)\}", text)
    for position, piece in enumerate(pieces):
        if position % 2 == 0:
            if re.search(r"[{}]", piece):
                raise CommandError(f"{text!r} has a placeholder that is not of the form {{name}}.")
            parts += [word.key for word in split(escape(piece)) if word.sort != "mark"]
        elif piece not in parameters:
            known = ", ".join(parameters) or "none"
            raise CommandError(f"{text!r} has the unknown placeholder {{{piece}}}. Known: {known}.")
        elif parameters[piece] in parts:
            raise CommandError(f"{text!r} has {{{piece}}} twice.")
        else:
            parts.append(parameters[piece])
    if re.search(r"[^\s(:]\{|\}[^\s,:;.?!)]|\}[:.]\S|\S:\{", text):
        raise CommandError(f"{text!r} needs spaces around each placeholder.")
    if any(isinstance(p, Parameter) and p.kind.takes_everything for p in parts[:-1]):
        raise CommandError(f"a Text argument must come last in {text!r}.")
    phrase = Phrase(text, tuple(parts))
    if not phrase.literals:
        raise CommandError(f"{text!r} has no word of its own, so it would match anything.")
    return phrase
