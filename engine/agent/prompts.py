"""Fills the texts in `data/` from a catalog and a persona."""

import tomllib
from functools import cache, cached_property
from typing import Any

from data import FOLDER
from engine.agent.shortlist import Shortlist, as_lines, shortlist
from engine.intent.reading import NONE
from engine.items.catalog import Catalog
from engine.llm.messages import Message, assistant, inert, user

_MOST_EXAMPLES = 12


@cache
def _texts(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8-sig"))


def merchant_name(chosen: str) -> str:
    """A server's own choice, or else the default."""
    return chosen or _texts("persona")["name"]


class Prompts:
    def __init__(self, catalog: Catalog, name: str = "", persona: str = "") -> None:
        self._catalog = catalog
        self._name = merchant_name(name)
        self._persona = persona or _texts("persona")["persona"]

    @cached_property
    def stat_names(self) -> dict[str, str]:
        names = {stat: (rule.words or [stat])[0].rstrip("*") for stat, rule in self._catalog.stats.items()}
        return names if len(set(names.values())) == len(names) else {stat: stat for stat in names}

    @property
    def wishes(self) -> dict[str, str]:
        """How the model says which stat a customer wants, or NONE of them."""
        return dict(_texts("prompts")["wishes"])

    @property
    def not_sold(self) -> str:
        return str(_texts("persona")["not_sold"]).replace("{wares}", ", ".join(self._catalog.prototypes))

    def system(self, text: str, shown: Shortlist | None = None) -> Message:
        shown = shown or shortlist(self._catalog, "")
        stats = [f"{stat} ({name})" for stat, name in self.stat_names.items()] or self._catalog.STATS
        fields = {
            "name": self._name,
            "persona": self._persona,
            "wares": as_lines(shown.prototypes),
            "traits": self.ask("tools_traits", traits=as_lines(shown.traits)) if shown.traits else "",
            "stats": ", ".join(stats),
            "costs": ", ".join(f"{stat} {rule.cost} gold" for stat, rule in self._catalog.stats.items()),
        }
        return {"role": "system", "content": inert(_texts("prompts")[text].format_map(fields))}

    def ask(self, question: str, **fields: str) -> str:
        return str(_texts("prompts")[question].format_map(fields))

    @cached_property
    def prefix(self) -> list[Message]:
        """What every guided call begins with. It holds nothing of any player."""
        messages = [self.system("system")]
        for question, answer in self.examples:
            messages += [user(question), assistant(answer)]
        return messages

    @cached_property
    def examples(self) -> list[tuple[str, dict[str, str]]]:
        fields = dict(self.stat_names)
        for category in self._catalog.CATEGORIES:
            fields |= self._example_kinds(category)
        rarities = self._catalog.rarities
        examples = self._choosing_examples()
        for number, example in enumerate(_texts("prompts")["examples"]):
            question = self.ask(
                example["ask"],
                request=example["request"].format_map(fields),
                prototype=example.get("prototype", "").format_map(fields),
                rarity=rarities[number % len(rarities)].name,
            )
            examples.append(
                (question, {key: text.format_map(fields) for key, text in example["answer"].items()})
            )
        return examples

    def _choosing_examples(self) -> list[tuple[str, dict[str, str]]]:
        texts = _texts("prompts")
        needs = [
            (texts["example_need"].format(about=entry.about or f"like a {key}"), key)
            for key, entry in list(self._catalog.prototypes.items())[:_MOST_EXAMPLES]
        ]
        for number, request in enumerate(texts["examples_of_none"]):
            needs.insert(1 + 5 * number, (request, NONE))
        return [(self.ask("choose", request=request), {"kind": key}) for request, key in needs]

    def _example_kinds(self, category: str) -> dict[str, str]:
        prototypes = self._catalog.prototypes
        keys = [key for key, entry in prototypes.items() if entry.category == category] or list(prototypes)
        first, other = keys[0], keys[len(keys) // 2]
        return {
            category: first,
            category.capitalize(): first.title(),
            f"other_{category}": other,
            f"Other_{category}": other.title(),
        }
