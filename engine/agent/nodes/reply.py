"""Answers with words alone. It has no tools, so it can change nothing."""

from langgraph.runtime import Runtime

from engine.agent.job import Chat, Job, State, attempt
from engine.agent.writing import sentences
from engine.intent.follow_ups import worth_recalling
from engine.intent.reading import read_request
from engine.llm.messages import assistant, object_of, text_of, user
from engine.llm.replies import BadTurn
from engine.text import shorten

_LIMIT = 300


async def run(state: State, runtime: Runtime[Job]) -> None:
    job = runtime.context
    await job.listener.answer(
        await _talk(job, attempt(runtime)) if isinstance(job, Chat) else job.prompts.not_sold
    )


async def _talk(job: Chat, attempt: int) -> str:
    history = []
    for said in worth_recalling(job.window if attempt == 1 else [], job.request):  # Memory may overflow.
        history.append(user(job.prompts.ask("talk", request=shorten(said.request, 160))))
        history.append(assistant({"say": shorten(said.reply, 160)}))
    reading, prototypes = read_request(job.catalog, job.request), job.catalog.prototypes
    prices = (
        f"{key} {prototypes[key].base_price} gold" for key in reading.named + reading.in_passing or prototypes
    )
    notes = f"{job.belongings}\nYour prices start at: {', '.join(prices)}.\n" if attempt < 3 else ""
    question = notes + job.prompts.ask("talk", request=job.request)
    reply = await job.ask(question, object_of(say=text_of(2, _LIMIT)), 160 * attempt, 0.6, history)
    words = reply.text if reply.text and "{" not in reply.text else str(reply.field("say") or "")
    if not (whole := sentences(words, _LIMIT)):
        raise BadTurn("it said nothing")
    return " ".join(whole)
