"""Guided mode: the solver spends the budget."""

from langgraph.runtime import Runtime

from engine.agent.job import Making, State, Update


async def run(state: State, runtime: Runtime[Making]) -> Update:
    intent, [prototype] = state.intent, state.intent.prototypes
    kept = intent.previous.bonus_gold if intent.previous and intent.previous.prototype == prototype else {}
    weights = intent.weights or dict.fromkeys(intent.stressed, 1) or kept
    return {"design": runtime.context.tools.fit(prototype, weights).model_dump()}
