"""An MCP server that looks up places and people in a folder of Markdown notes.

    python lore_server.py FOLDER

A heading names a place or a person, and the text below it is their lore. The notes are read at each
call, so an edit counts at once.
"""

import argparse
import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from mcp.server import MCPServer

MAX_ANSWER = 250
FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
WIKI_LINK = re.compile(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]")
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b(?:St|Mt|Mr|Dr)\.)\s+|(?<=[.!?][\"”])\s+(?=[A-Z])")


@dataclass
class Subject:
    name: str
    sentences: list[str] = field(default_factory=list)


def words(text: str) -> list[str]:
    """Without accents, which players seldom type."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"\w+", "".join(letters))


def phrase(text: str) -> str:
    """Padded with spaces, so that `in` finds whole words only."""
    return f" {' '.join(words(text)).casefold().removeprefix('the ')} "


def read_note(path: Path) -> list[Subject]:
    source = FRONT_MATTER.sub("", path.read_text(encoding="utf-8-sig", errors="replace"))
    blocks = []
    for opening, token in pairwise(MarkdownIt().enable("table").parse(WIKI_LINK.sub(r"\1", source))):
        if token.children and opening.type in ("heading_open", "paragraph_open"):
            pieces = (
                t.content if t.type in ("text", "code_inline") else " " * ("break" in t.type)
                for t in token.children
            )
            blocks.append((opening.tag, " ".join("".join(pieces).split())))
    prose = " ".join(text for tag, text in blocks if tag == "p")
    subjects = [Subject(re.sub("[-_]", " ", path.stem).title())]
    for tag, text in blocks:
        if tag == "p" and text:
            subjects[-1].sentences += SENTENCE_END.split(text + "." * text[-1].isalnum())
        elif text and (tag == "h1" or text in prose or (" " in text and text.split()[-1].istitle())):
            # Other headings, such as "History", only divide their subject's text.
            subjects.append(Subject(text))
    return [subject for subject in subjects if subject.sentences]


def short_names(sentences: list[str]) -> set[str]:
    """Words with a capital of their own in mid-sentence: "Oswin" in "they paid Oswin in salt"."""
    found = set()
    for sentence in sentences:
        row = [*words(sentence), ""]
        for before, word, after in zip(row, row[1:], row[2:], strict=False):
            if len(word) > 2 and word.istitle() and not before.istitle() and not after.istitle():
                found.add(word)
    return found


def search(folder: Path, request: str) -> str:
    subjects = [subject for path in sorted(folder.rglob("*.md")) for subject in read_note(path)]
    sentences = [sentence for subject in subjects for sentence in subject.sentences]
    # A word that the notes also write in lower case is an ordinary word, even in a heading.
    ordinary = {f" {word} " for sentence in sentences for word in words(sentence) if word.islower()}
    short = short_names(sentences)
    asked = phrase(request)

    def match(subject: Subject) -> tuple[bool, int]:
        names = {phrase(name) for name in (subject.name, *short.intersection(words(subject.name)))}
        named = [name for name in names - ordinary if name.strip() and name in asked]
        return phrase(subject.name) in named, max(map(len, named), default=0)

    best = max(subjects, key=match, default=None)
    return excerpt(best, request) if best and any(match(best)) else ""


def excerpt(subject: Subject, request: str) -> str:
    """The one or two sentences that share most words with the request; the earliest on a tie."""
    topics = {word for word in phrase(request).split() if len(word) > 3}
    topics -= {"from", "with", "that", "this", *phrase(subject.name).split()}

    def join(chosen: list[str]) -> str:
        text = " ".join(sorted(chosen, key=subject.sentences.index))
        return text if phrase(subject.name) in phrase(text) else f"{subject.name}: {text}"

    first, *others = sorted(subject.sentences, key=lambda s: -len(topics.intersection(phrase(s).split())))
    pairs = (join([first, second]) for second in others)
    return next((pair for pair in pairs if len(pair) <= MAX_ANSWER), join([first]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve campaign notes over MCP on stdio.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    server = MCPServer("lore", log_level="WARNING")

    @server.tool()
    def search_lore(request: str) -> str:
        """Look up a place or person that the request names in the campaign's notes."""
        return search(folder, request)

    server.run()


if __name__ == "__main__":
    main()
