"""The agent's graph: nodes, edges and how to run it."""

from typing import Any

import langsmith
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from engine.agent.job import Job, State
from engine.agent.nodes import MAX_ROUNDS, Nodes

Graph = CompiledStateGraph[State, Job, State, State]


def build_graph(nodes: Nodes, checkpointer: BaseCheckpointSaver[Any] | None) -> Graph:
    graph = StateGraph(State, context_schema=Job)
    graph.add_node("recall", nodes.recall)
    graph.add_node("model", nodes.ask_model)
    graph.add_node("tools", nodes.run_tools)
    graph.add_node("post", nodes.post)
    graph.add_node("picture", nodes.paint)

    graph.add_edge(START, "recall")
    graph.add_conditional_edges("recall", _next, ["model", "post"])
    graph.add_conditional_edges("model", _next, ["model", "tools", "post"])
    graph.add_conditional_edges("tools", _next, ["model", "post", "picture"])
    graph.add_edge("post", END)
    graph.add_edge("picture", END)
    return graph.compile(checkpointer)


def _next(state: State) -> list[str]:
    if "item" in state:
        return ["post", "picture"]
    if "reply" in state:
        return ["post"]
    return ["tools" if state["calls"] else "model"]


def thread(job_id: str) -> RunnableConfig:
    return {"configurable": {"thread_id": job_id}, "recursion_limit": 2 * MAX_ROUNDS + 10}


async def run_graph(graph: Graph, job: Job, *, resume: bool = False) -> None:
    # LANGSMITH_TRACING in the environment would otherwise send players' words to a vendor.
    with langsmith.tracing_context(enabled=False):
        start = None if resume else State(rounds=0)
        await graph.ainvoke(
            start, thread(job.id), context=job, durability="sync" if graph.checkpointer else None
        )
