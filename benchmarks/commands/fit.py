"""Fit the weights in bot/commands/paraphrases.py on the tuning sets, and print them."""

import sys

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from waypost.bot.commands.paraphrases import WEIGHTS, Paraphrases
from waypost.bot.commands.words import split

from .cases import NOW, command_sets

# The other kinds are about a real command. Their mood stops them, and not their fit.
_KINDS = ("declared", "natural", "unsupported", "chatter")


def main() -> None:
    rows, answers = [], []
    for bot, cases in command_sets("tuning"):
        bot.core.library.wait()
        embed = bot.core.library.embedder()
        paraphrases = Paraphrases(bot.core.catalogue.matcher.commands.values(), embed)
        for case in (case for case in cases if case["kind"] in _KINDS):
            for candidate in paraphrases.candidates(split(case["text"]), NOW):
                rows.append([candidate.features[name] for name in WEIGHTS])
                answers.append(candidate.call.command == case.get("command"))
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(rows, answers)
    print(f"log loss {log_loss(answers, model.predict_proba(rows)):.4f}", file=sys.stderr)
    print({name: round(float(w), 2) for name, w in zip(WEIGHTS, model.coef_[0], strict=True)})


if __name__ == "__main__":
    main()
