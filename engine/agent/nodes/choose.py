"""Guided mode: the model settles what the request's own words leave open."""

from langgraph.runtime import Runtime

from engine.agent.job import Making, State, Update, attempt
from engine.errors import Refusal
from engine.intent.intent import Intent
from engine.intent.reading import NONE
from engine.llm.messages import object_of, one_of
from engine.llm.replies import BadTurn

_WORDY = 30  # Bytes, so that it suits languages without spaces too. A shorter request hides no wish.


async def run(state: State, runtime: Runtime[Making]) -> Update:
    job, intent = runtime.context, state.intent.model_copy()
    if len(intent.prototypes) > 1:
        intent.prototypes = await _kind(job, intent, attempt(runtime))
    elif intent.prototypes:  # The call that the request's words saved goes to a wish between its lines.
        improvable = job.catalog.improvable(intent.prototypes[0])
        intent.stressed = [stat for stat in intent.stressed if stat in improvable]
        if len(intent.stressed) != 1 and len(intent.request.encode()) >= _WORDY:
            wish = await _wish(job, intent, intent.stressed or [*improvable, NONE], attempt(runtime))
            # A wish that the model only guessed gets most of the gold rather than all.
            others = {} if intent.stressed else dict.fromkeys(improvable, 1)
            intent.weights = others | {wish: 3} if wish != NONE else {}
    return {"intent": intent.model_dump()}


async def _kind(job: Making, intent: Intent, attempt: int) -> list[str]:
    await job.listener.progress("Choosing what to make")
    question, schema = (
        job.prompts.ask("choose", request=intent.request),
        object_of(kind=one_of(intent.prototypes)),
    )
    kind = (await job.ask(question, schema, 32 * attempt, 0.3 * (attempt - 1))).field("kind")
    try:
        return [] if kind and str(kind).lower() == NONE else [job.catalog.resolve(str(kind))]
    except Refusal as error:
        raise BadTurn("it chose a kind that is not in the catalog") from error


async def _wish(job: Making, intent: Intent, stats: list[str], attempt: int) -> str:
    await job.listener.progress("Weighing your words")
    wishes = {job.prompts.wishes[stat]: stat for stat in stats}
    question = job.prompts.ask("wish", request=intent.request)
    reply = await job.ask(question, object_of(wish=one_of(list(wishes))), 32 * attempt, 0)
    return wishes.get(str(reply.field("wish")).lower(), NONE)
