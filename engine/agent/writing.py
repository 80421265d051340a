"""Holds what the model wrote to the shop's standard: whole sentences, no numbers, the right kind of item."""

import re
from difflib import SequenceMatcher

from engine.agent.job import Job
from engine.agent.tools import MAX_DESCRIPTION, MAX_NAME
from engine.intent.reading import kinds_in
from engine.llm.replies import BadTurn
from engine.text import fold, one_line

_SENTENCE = re.compile(r".+?(?:(?:[!?]+|(?<!\.)\.)[\"'”’»]?(?=\s|$)|[。！？])")


def sentences(text: str, limit: int) -> list[str]:
    """The whole sentences within the limit. Text with none is closed where its last clause ended."""
    text = one_line(text)
    if whole := _SENTENCE.findall(text[:limit]):
        return [sentence.strip() for sentence in whole]
    if len(text) >= limit - 1:
        text = text[: limit - 1].rpartition(",")[0]
    return [text.rstrip(",;: ") + "."] if text else []


def _has_figure(job: Job, text: str) -> bool:
    """The digits in a catalog's own names, such as "mk2 rifle", promise nothing."""
    known = {word for name in job.catalog.names for word in name.split()}
    return any(word not in known for word in re.findall(r"\w*\d\w*", fold(text)))


def polish_name(job: Job, prototype: str, name: object, limit: int = MAX_NAME) -> str:
    words = one_line(str(name or "")).split()
    if len(str(name)) == limit and len(words) > 1:  # The server stopped it there, perhaps in mid-word.
        words.pop()
        while len(words) > 1 and words[-1].islower() and len(words[-1]) <= 3:
            words.pop()
    name = " ".join(word for word in words if not _has_figure(job, word)).strip('"“”«»*_.,:;- ')
    name = _right_kind(job, prototype, name, after="")
    if len(name) > MAX_NAME:
        name = name[:MAX_NAME].rpartition(" ")[0] or name[:MAX_NAME]
    if fold(name).strip("<>") in ("name", "string") or not any(letter.isalpha() for letter in name):
        raise BadTurn("it gave no name")
    if _copies_an_example(job, "name", name):
        raise BadTurn("it copied an example")
    return " ".join(word.capitalize() for word in name.split()) if name.islower() or name.isupper() else name


def polish_lore(job: Job, prototype: str, lore: object, limit: int = MAX_DESCRIPTION) -> str:
    lore = " ".join(
        sentence for sentence in sentences(str(lore or ""), limit) if not _has_figure(job, sentence)
    )
    if not any(letter.isalpha() for letter in lore):
        raise BadTurn("it gave no lore without numbers")
    if _copies_an_example(job, "lore", lore):
        raise BadTurn("it copied an example")
    lore = _right_kind(job, prototype, lore, after="this ")
    return lore[0].upper() + lore[1:]


def _right_kind(job: Job, prototype: str, text: str, after: str) -> str:
    """Where the text calls the item by another prototype's name, calls it by its own."""
    folded = fold(text)
    found = kinds_in(job.catalog, folded)
    if len(folded) != len(text) or any(mention.meaning == prototype for mention in found):
        return text
    for start, end, _ in found:
        # "Giant Bane Axe" and "Axe of Rain" say what it is; "Shield Breaker" does not.
        is_the_noun = (
            folded[:start].endswith(after) if after else not text[end:] or text[end:].startswith(" of ")
        )
        if is_the_noun and text[start:end].isascii():
            return text[:start] + (prototype.title() if text[start].isupper() else prototype) + text[end:]
    return text


def _copies_an_example(job: Job, field: str, text: str) -> bool:
    examples = (answer[field] for _, answer in job.prompts.examples if field in answer)
    return any(SequenceMatcher(None, fold(example), fold(text)).ratio() > 0.85 for example in examples)
