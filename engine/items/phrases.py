"""Finds known phrases in a text, in time that grows with the text and not with how many are known."""

import re
from collections.abc import Iterable, Iterator

# Chinese, Japanese and emoji lie past U+2000 and have no gaps between words, so each sign is a word.
_WORD = re.compile(r"[^\W_\u2000-\U0010ffff]+|[^\s_-]")


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._known = {tuple(_WORD.findall(phrase)): phrase for phrase in phrases}
        self._longest = max(map(len, self._known), default=0)

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and phrase of each match. The longest wins, and its last word may be a plural."""
        matches = list(_WORD.finditer(text))
        words, at = [match[0] for match in matches], 0
        while at < len(words):
            for end in range(min(at + self._longest, len(words)), at, -1):
                if phrase := self._phrase(*words[at:end]):
                    yield matches[at].start(), matches[end - 1].end(), phrase
                    at = end - 1
                    break
            at += 1

    def _phrase(self, *words: str) -> str | None:
        *first, last = words
        hissed = last.endswith(("ses", "xes", "zes", "hes"))
        for ending in ("", "s", "es" * hissed):
            if phrase := self._known.get((*first, last.removesuffix(ending))):
                return phrase
        return None
