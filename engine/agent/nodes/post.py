"""Makes the offer."""

from langgraph.runtime import Runtime

from engine.agent.job import Making, State


async def run(state: State, runtime: Runtime[Making]) -> None:
    assert state.item
    await runtime.context.listener.offer(state.item, state.intent)
