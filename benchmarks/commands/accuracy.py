"""Score command matching on the cases. Run it with TZ=UTC, in which their times are written."""

import argparse
from collections import Counter
from typing import Any

from waypost.bot import Waypost
from waypost.bot.commands.request import Call

from .cases import command_sets


def is_right(bot: Waypost, call: Call, case: dict[str, Any]) -> bool:
    if call.command != case.get("command") or call.args.keys() != case["args"].keys():
        return False
    parameters = bot.core.catalogue.matcher.commands[call.command].parameters
    for name, expected in case["args"].items():
        got = call.args[name]
        if parameters[name].kind.takes_everything:
            # Where free text begins is a matter of taste, so two more words are allowed.
            if expected not in got or len(got.split()) > len(expected.split()) + 2:
                return False
        elif got != expected:
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["tuning", "test"])
    parser.add_argument("--errors", action="store_true", help="print each case that goes wrong")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    for bot, cases in command_sets(options.part):
        for case in cases:
            step = bot.decide(case["text"]).step
            right = [is_right(bot, call, case) for call in step.calls]
            is_wrong_run = step.action == "run" and step.calls[0].command != "help" and not right[0]
            checks = {"wrong runs": is_wrong_run}
            if case["kind"] == "declared":
                is_good = checks["declared phrases run at once"] = step.action == "run" and right[0]
            elif case["kind"] == "natural":
                is_good = checks["natural: command and arguments right"] = right[:1] == [True]
                checks["natural: the same, in either of two offered"] = any(right)
                checks["natural: command right"] = [c.command for c in step.calls[:1]] == [
                    case["command"]
                ]
            else:
                is_good = step.action not in ("confirm", "ask")
                checks["must not run, yet confirmed or asked about"] = not is_good
            totals.update(checks.keys())
            hits.update(name for name, happened in checks.items() if happened)
            if options.errors and (is_wrong_run or not is_good):
                got = [(call.command, call.args) for call in step.calls]
                print(f"{case['kind']}: {case['text']!r}\n   {step.action} {got}", end=" ")
                print(f"wanted {case['command']} {case['args']}" if "command" in case else "")
    for name, total in totals.items():
        print(f"{name}: {hits[name]} of {total} ({hits[name] / total:.1%})")


if __name__ == "__main__":
    main()
