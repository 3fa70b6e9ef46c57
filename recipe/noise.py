"""Noisy copies of messages, which keep their label."""

import random
import re

_OPENERS = [
    "<@U1>",
    "<@U1>:",
    "<@U1>,",
    "hey <@U1>",
    "hi all,",
    "<!here>",
    "hey",
    "ok",
    "so",
    "btw",
]
_CLOSERS = [
    ":pray:",
    ":slightly_smiling_face:",
    ":thinking_face:",
    "\n```log```",
    "<https://x>",
    ":)",
]
_CLOSERS += ["cc <@U1>", "\n<https://x>"]
_SHORT_FORMS = {
    "you": "u",
    "please": "pls",
    "thanks": "thx",
    "your": "ur",
    "are": "r",
    "what": "wat",
}
_NOUN_AFTER = re.compile(r"(?<=\b(?:the|our) )[a-z]{4,}\b")


def noisy(text: str, *, is_question: bool) -> str:
    if random.random() < (0.45 if is_question else 0.3):
        text = text.replace("?", "")
    if random.random() < 0.25:
        text = text.lower() if random.random() < 0.7 else text[:1].upper() + text[1:]
    if random.random() < 0.15:
        text = text.rstrip(".!") if text.endswith((".", "!", "?")) else text + random.choice("..!")
    if random.random() < 0.08:
        text = re.sub(r"[,.](?=\s|$)|'", "", text)
    if random.random() < 0.2:
        text = _typo(text)
    if random.random() < 0.05:
        text = " ".join(_SHORT_FORMS.get(word, word) for word in text.split(" "))
    if random.random() < 0.06:
        text = _NOUN_AFTER.sub(
            random.choice(["`x`", "<https://x>", "<#C1>", "zorvex"]), text, count=1
        )
    if random.random() < 0.05:
        text = text.replace(". ", "\n")
    if random.random() < 0.08:
        text = f"{random.choice(_OPENERS)} {text}"
    if random.random() < 0.06:
        text = f"{text} {random.choice(_CLOSERS)}"
    if random.random() < 0.015:
        text = f"&gt; quoted\n{text}"
    return text.upper() if random.random() < 0.01 and "<" not in text else text


def beside(text: str, statement: str) -> str:
    """Put a message next to a statement. Together they take the message's label."""
    first, second = (statement, text) if random.random() < 0.65 else (text, statement)
    is_closed = first.endswith((".", "!", "?"))
    joint = random.choice([" ", " ", "\n"] if is_closed else [". ", ". ", ", ", "\n", " - ", " "])
    return first + joint + second


def _typo(text: str) -> str:
    words = list(re.finditer(r"[a-z]{4,}", text))
    if not words:
        return text
    word = random.choice(words)
    at = random.randrange(word.start() + 1, word.end() - 1)
    this, following = text[at], text[at + 1]
    slips = [
        following,
        following + this,
        this + this + following,
        random.choice("aeiost") + following,
    ]
    return text[:at] + random.choice(slips) + text[at + 2 :]
