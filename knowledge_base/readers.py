"""Turn Markdown documents and CSV FAQs into passages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

from .errors import KnowledgeError
from .tables import decode, read_table

LARGEST_FILE = 20 * 2**20
# About what the embedder reads. A longer section is split between its paragraphs.
_PASSAGE_CHARACTERS = 1200
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n---\n", re.DOTALL)
_FAQ_COLUMNS = {"question": ("question", "questions", "q"), "answer": ("answer", "answers", "a")}


@dataclass(frozen=True)
class Passage:
    """Text that can be quoted as an answer. `headings` run from the outermost inwards."""

    file: str
    headings: tuple[str, ...]
    text: str

    @property
    def source(self) -> str:
        return " > ".join([self.file, *self.headings[-1:]])


def read_folder(folder: Path) -> tuple[list[Passage], list[str]]:
    """Give the passages under `folder`, and a line for each file or row that was left out."""
    passages: list[Passage] = []
    problems: list[str] = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_dir() or any(part.startswith((".", "~$")) for part in name.parts):
            continue
        try:
            found = list(_read_file(path, name.as_posix()))
        except (KnowledgeError, OSError) as error:
            problems.append(f"{name} was left out: {error}")
            continue
        passages += [item for item in found if isinstance(item, Passage)]
        problems += [f"{name}: {item}" for item in found if isinstance(item, str)]
    return passages, problems


def _read_file(path: Path, name: str) -> Iterator[Passage | str]:
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise KnowledgeError(f"only {', '.join(_READERS)} files are read")
    if path.stat().st_size > LARGEST_FILE:
        raise KnowledgeError(f"it is larger than {LARGEST_FILE // 2**20} MB; split it")
    return reader(decode(path.read_bytes()), name)


def _read_faq(content: str, name: str) -> Iterator[Passage | str]:
    for line, row in read_table(content, _FAQ_COLUMNS):
        if row["question"] and row["answer"]:
            yield Passage(name, (row["question"],), row["answer"])
        else:
            yield f"line {line} was left out: it needs both a question and an answer"


def _read_markdown(content: str, name: str) -> Iterator[Passage]:
    source = _FRONT_MATTER.sub("", content)
    lines = source.split("\n")
    tokens = MarkdownIt().enable("table").disable("inline").parse(source)
    headings: dict[str, str] = {}
    text = ""
    for position, token in enumerate(tokens):
        # A list is split between its items, and anything else between top-level blocks.
        level = 1 if token.type == "list_item_open" else 0
        if token.map is None or token.level != level or token.type.endswith(("list_open", "hr")):
            continue
        block = "\n".join(lines[token.map[0] : token.map[1]]).rstrip()
        if block.startswith("<!--"):
            continue
        is_heading = token.type == "heading_open"
        if text and (is_heading or len(text) + len(block) > _PASSAGE_CHARACTERS):
            yield Passage(name, tuple(headings.values()), text)
            text = ""
        if is_heading:
            headings = {tag: title for tag, title in headings.items() if tag < token.tag}
            headings[token.tag] = tokens[position + 1].content
        else:
            text += ("\n" if level else "\n\n") + block if text else block
    if text:
        yield Passage(name, tuple(headings.values()), text)


_READERS: dict[str, Callable[[str, str], Iterator[Passage | str]]] = {
    ".md": _read_markdown,
    ".markdown": _read_markdown,
    ".csv": _read_faq,
}
