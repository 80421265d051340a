"""How well each way of reading does on labelled requests, and how long a reading takes.

    python -m tests.bench.reading [--blind | --misses] [--untrained] [ADAPTER...]

The development sets are for working on the reader. The blind sets are for final figures alone, so their
misses are never shown.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from data import FOLDER
from engine.evaluation.cases import load_cases
from engine.evaluation.tuning.examples import example_of, marks_for
from engine.intent.adapter import SHIPPED, load_adapter
from engine.intent.encoder import Encoder
from engine.intent.entries import entries_of
from engine.intent.reader import Reading, ReadingModel
from engine.intent.tokens import normalise
from engine.items.loading import load_catalog

SETS = FOLDER / "eval"
DEVELOPMENT = {
    "dev_fantasy": "fantasy",
    "dev_dnd5e": "dnd5e",
    "dev_scifi": "scifi",
    "held_out": "classic",
    "scifi": "scifi",
}
BLIND = {"wishes": "fantasy", "titles": "fantasy", "plain": "fantasy", "unseen": SETS / "unseen.toml"}
NEAR_ENOUGH = 0.35  # The cosine at which the encoder alone takes a stat or a trait to be asked for.


def untrained_ways(adapter):
    model, encoder = ReadingModel(adapter), Encoder(adapter.base)

    def words_alone(entries, request):
        found = model.index(entries).mentions(normalise(request))
        kinds, stats, traits = (
            [group[mention.entry].key for mention in sorted(mentions, key=lambda m: (m.match, m.start))]
            for group, mentions in zip(entries, found, strict=True)
        )
        chances = dict.fromkeys(kinds, 1.0)
        return Reading(chances, is_order=bool(kinds), stress=next(iter(stats), None), traits=tuple(traits))

    def encoder_alone(entries, request):
        (vector,) = encoder.embed([request])
        nearness = [stack[:, 0] @ vector for stack in model.index(entries).vectors]
        stats, traits = (
            [group[near.argmax()].key] if near.max(initial=0) > NEAR_ENOUGH else []
            for group, near in zip(entries[1:], nearness[1:], strict=True)
        )
        chances = {entries.prototypes[place].key: 1.0 for place in np.argsort(-nearness[0])}
        return Reading(chances, stress=next(iter(stats), None), traits=tuple(traits))

    return {"the catalog's words alone": words_alone, "the encoder alone": encoder_alone}


def score_set(read, entries, cases, show_misses):
    right, total, times = Counter(), Counter(), []
    read(entries, "something to warm up on")
    for case in cases:
        began = time.perf_counter()
        reading = read(entries, case.request)
        times.append(time.perf_counter() - began)
        likeliest = dict(list(reading.prototypes.items())[:2])
        marks = marks_for(example_of(case), reading)
        if "kind" in marks:
            offered = reading.is_order and not reading.unsold
            marks["kind in top two"] = offered and bool(likeliest.keys() & set(case.prototypes))
        total.update(marks.keys())
        right.update(respect for respect, is_right in marks.items() if is_right)
        if show_misses and not all(marks.values()):
            print("   ", case.model_dump_json(exclude_none=True))
            print("       ", replace(reading, prototypes=likeliest))
    return ", ".join(f"{respect} {right[respect]}/{total[respect]}" for respect in sorted(total)), times


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("adapters", nargs="*", type=Path, default=[SHIPPED])
    parser.add_argument("--untrained", action="store_true", help="also the ways that need no training")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--blind", action="store_true")
    either.add_argument("--misses", action="store_true")
    options = parser.parse_args()

    ways = untrained_ways(load_adapter(options.adapters[0])) if options.untrained else {}
    ways |= {path.name: ReadingModel(load_adapter(path)).read for path in options.adapters}
    for way, read in ways.items():
        print(way)
        times = []
        for name, preset in (BLIND if options.blind else DEVELOPMENT).items():
            catalog = load_catalog(Path(preset))
            cases = load_cases(SETS / f"{name}.jsonl", catalog)
            figures, taken = score_set(read, entries_of(catalog), cases, options.misses)
            times += taken
            print(f"  {name}: {figures}")
        print(f"  median {median(times) * 1000:.0f} ms, p95 {quantiles(times, n=20)[-1] * 1000:.0f} ms")


if __name__ == "__main__":
    main()
