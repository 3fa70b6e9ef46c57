"""What the bot says about commands, in Slack markup."""

from collections.abc import Sequence

from ..markup import code, escape
from .declare import Command
from .request import Call


def describe(command: Command, call: Call) -> str:
    values = [
        f"{name} {parameter.kind.show(call.args[name])}"
        for name, parameter in command.parameters.items()
        if name in call.args
    ]
    return f"`{command.name}`" + (f" with {', '.join(values)}" if values else "")


def usage(commands: Sequence[Command]) -> str:
    return "\n".join(
        f"• {code(command.phrases[0].text)}  {escape(command.summary)}".rstrip()
        for command in commands
    )


def help_text(commands: Sequence[Command]) -> str:
    opening = "Ask me a question, and I'll quote the answer from the team's documents."
    return f"{opening}\nYou can also run:\n{usage(commands)}" if commands else opening


def ask_for(command: Command, call: Call, name: str) -> str:
    typed = (call.invalid or {}).get(name)
    problem = f"{code(typed)} won't do for {name}. " if typed else ""
    return (
        f"{problem}To run {describe(command, call)}, I need *{name}*: "
        f"{command.parameters[name].kind.description}. Reply with it, or `cancel`."
    )
