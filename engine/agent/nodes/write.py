"""Guided mode: the model names the finished design and tells its story."""

from langgraph.runtime import Runtime

from engine.agent.job import Making, State, Update, attempt
from engine.agent.writing import polish_lore, polish_name
from engine.intent.intent import recast
from engine.llm.messages import object_of, text_of

_NAME_LIMIT, _LORE_LIMIT = 40, 180


async def run(state: State, runtime: Runtime[Making]) -> Update:
    job, intent, design = runtime.context, state.intent, state.design
    assert design
    await job.listener.progress(f"Forging the {design.prototype}")
    request, roomy = intent.request, attempt(runtime) < 3  # The context may be what fails.
    if intent.previous and roomy:
        request = f"{recast(job.catalog, intent.previous_request, design.prototype)}. Now: {request}"
    question = job.prompts.ask("write", request=request, rarity=design.rarity, prototype=design.prototype)
    if state.lore and roomy:
        question = f"Known lore: {state.lore}\n{question}\nRetell the known lore in its lore."
    schema = object_of(name=text_of(3, _NAME_LIMIT), lore=text_of(20, _LORE_LIMIT))
    reply = await job.ask(f"{question}\n{intent.language_line}".strip(), schema, 140 * attempt(runtime), 0.7)
    name = polish_name(job, design.prototype, reply.field("name"), _NAME_LIMIT)
    lore = polish_lore(job, design.prototype, reply.field("lore"), _LORE_LIMIT)
    return {"item": design.model_dump() | {"name": name, "description": lore}}
