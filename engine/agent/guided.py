"""Guided mode: small schema-bound answers, which the engine turns into the two tool calls."""

from collections.abc import Sequence
from typing import Any

from engine.agent.job import Job, State
from engine.agent.prompts import user
from engine.agent.tools import as_arguments
from engine.agent.writing import polish_lore, polish_name, recast, sentences
from engine.errors import Refusal
from engine.intent.reading import NONE
from engine.items.item import Stats
from engine.llm.client import Model
from engine.llm.replies import BadTurn, Reply, new_call
from engine.text import fold

_NAME_LIMIT = 40
_LORE_LIMIT = 180
_TALK_LIMIT = 300
_WORDY = 30  # Bytes, so that it suits languages without spaces too.


def _schema(**properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _one_of(choices: list[str]) -> dict[str, Any]:
    return {"type": "string", "enum": choices}


def _text(shortest: int, longest: int) -> dict[str, Any]:
    return {"type": "string", "minLength": shortest, "maxLength": longest}


async def _ask(
    model: Model,
    job: Job,
    state: State,
    question: str,
    schema: dict[str, Any],
    max_tokens: int,
    temperature: float,
) -> Reply:
    return await model.ask(
        [*job.prompts.prefix, *state["history"], user(question)],
        schema=schema,
        max_tokens=max_tokens * (1 + state["missteps"]),  # A reply that was cut off gets more room.
        temperature=temperature,
        notify=job.desk.report,
    )


def _answer(reply: Reply) -> dict[str, Any]:
    if reply.answer is None:
        raise BadTurn("its answer was not the JSON asked for")
    return reply.answer


async def guided_turn(model: Model, job: Job, state: State) -> State:
    if prototype := state["prototype"]:
        return await _write(model, job, state, prototype)
    choices = _candidates(job, state)
    prototype = choices[0] if len(choices) == 1 else await _choose(model, job, state, choices)
    if prototype == NONE:
        return {"reply": job.prompts.not_sold}
    design = job.tools.fit(prototype, dict.fromkeys(job.reading.stressed, 1))
    update = State(calls=[new_call("preview_item", as_arguments(design))])
    # The call that the catalog's words saved goes to a request with room for a wish between its lines.
    if len(choices) == 1 and len(_stressed(job, prototype)) != 1 and len(job.request.encode()) >= _WORDY:
        update["wish"] = await _ask_wish(model, job, state, prototype)
    return update


def _stressed(job: Job, prototype: str) -> list[str]:
    return [stat for stat in job.reading.stressed if stat in job.catalog.improvable(prototype)]


async def _ask_wish(model: Model, job: Job, state: State, prototype: str) -> str:
    await job.desk.report("Weighing your words")
    stats: Sequence[str] = _stressed(job, prototype) or [*job.catalog.improvable(prototype), NONE]
    wishes = {job.prompts.wishes[stat]: stat for stat in stats}
    question = job.prompts.ask("wish", request=job.request)
    reply = await _ask(model, job, state, question, _schema(wish=_one_of(list(wishes))), 32, 0)
    return wishes.get(str(_answer(reply).get("wish")).lower(), NONE)


def _candidates(job: Job, state: State) -> list[str]:
    """The prototypes that the request's own words leave open, and of those the ones within the budget."""
    reading, previous = job.reading, state["previous"]
    same_kind = previous and previous["prototype"] in reading.possible and not reading.wants_companion
    keys = reading.named or (
        [previous["prototype"]] if previous and same_kind else reading.hinted or reading.likely
    )
    prices = {key: entry.base_price for key, entry in job.catalog.prototypes.items()}
    affordable = [key for key in keys if prices.get(key, 0) <= job.tools.budget]
    return affordable if set(affordable) - {NONE} else keys


async def _choose(model: Model, job: Job, state: State, choices: list[str]) -> str:
    await job.desk.report("Choosing what to make")
    question = job.prompts.ask("choose", request=job.request)
    reply = await _ask(
        model, job, state, question, _schema(kind=_one_of(choices)), 32, 0.3 * state["missteps"]
    )
    kind = str(_answer(reply).get("kind"))
    if "kind" in _answer(reply) and fold(kind) == NONE:
        return NONE
    try:
        return job.catalog.resolve(kind)
    except Refusal as error:
        raise BadTurn("it chose a kind that is not in the catalog") from error


async def _write(model: Model, job: Job, state: State, prototype: str) -> State:
    await job.desk.report(f"Forging the {prototype}")
    improvable = job.catalog.improvable(prototype)
    stressed = [stat for stat in improvable if stat == state.get("wish")] or _stressed(job, prototype)
    previous = state["previous"]
    # A wish that the model only guessed gets most of the gold rather than all, in case it guessed wrong.
    others: Stats = {} if _stressed(job, prototype) else dict.fromkeys(improvable, 1)
    focuses = {job.prompts.stat_names[stat]: others | {stat: 3} for stat in stressed or improvable}
    if not stressed:
        kept = previous["bonus_gold"] if previous and previous["prototype"] == prototype else {}
        focuses["balanced"] = {stat: kept.get(stat, 0) for stat in job.catalog.STATS}
    direction = list(focuses.values())[-1]

    request = (
        f"{recast(job, previous['request'], prototype)}. Now: {job.request}" if previous else job.request
    )
    rarity = job.tools.fit(prototype, direction).rarity
    question = job.prompts.ask("write", request=request, rarity=rarity, prototype=prototype)
    if state["notes"]:
        question = f"Known lore: {state['notes']}\n{question}\nRetell the known lore in its lore."
    question = f"{question}\n{job.reading.language_line}".strip()
    fields = {"focus": _one_of(list(focuses))} if len(focuses) > 1 and "wish" not in state else {}
    schema = _schema(**fields, name=_text(3, _NAME_LIMIT), lore=_text(20, _LORE_LIMIT))
    answer = _answer(await _ask(model, job, state, question, schema, 140, 0.7))

    design = job.tools.fit(prototype, focuses.get(str(answer.get("focus")).lower(), direction))
    words = {
        "name": polish_name(job, prototype, answer.get("name"), _NAME_LIMIT),
        "description": polish_lore(job, prototype, answer.get("lore"), _LORE_LIMIT),
    }
    return {"calls": [new_call("finalize_item", as_arguments(design) | words)]}


async def talk_turn(model: Model, job: Job, state: State) -> State:
    """Has no tools, so it can change nothing."""
    question = f"{state['notes']}\n{job.prompts.ask('talk', request=job.request)}".strip()
    reply = await _ask(model, job, state, question, _schema(say=_text(2, _TALK_LIMIT)), 160, 0.6)
    said = reply.text if reply.text and "{" not in reply.text else str(_answer(reply).get("say") or "")
    if not (whole := sentences(said, _TALK_LIMIT)):
        raise BadTurn("it said nothing")
    return {"reply": " ".join(whole)}
