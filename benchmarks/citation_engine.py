"""The peer of step_cpu.py: LlamaIndex's citation engine under LangGraph's SQLite checkpoints.

It runs in the peer's own environment, reads its task as JSON on stdin, and prints its CPU seconds for each step.
It is given the same texts as Lynus sends, with no retrieval to pay for. It has no gate, no log and no litellm.
"""

import json
import operator
import sys
import tempfile
import time
from typing import Annotated, Any, TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph
from llama_index.core.query_engine import CitationQueryEngine
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode
from llama_index.llms.openai_like import OpenAILike


class Case(TypedDict):
    number: int
    answers: Annotated[list[str], operator.add]


class Everything(BaseRetriever):
    def __init__(self, texts: list[str]) -> None:
        super().__init__()
        self.nodes = [NodeWithScore(node=TextNode(text=text), score=1) for text in texts]

    def _retrieve(self, query_bundle: Any) -> list[NodeWithScore]:
        return self.nodes


def main() -> None:
    task = json.load(sys.stdin)
    llm = OpenAILike(model="scripted", api_base=task["url"], api_key="-", is_chat_model=True, context_window=32_000)
    engines: dict[int, CitationQueryEngine] = {}
    graph = StateGraph(Case)
    for position, question in enumerate(task["questions"]):
        graph.add_node(str(position), lambda case, q=question: {"answers": [str(engines[case["number"]].query(q))]})
        graph.add_edge(START, str(position))
    with tempfile.TemporaryDirectory() as folder, SqliteSaver.from_conn_string(f"{folder}/peer.sqlite3") as saver:
        checklist = graph.compile(checkpointer=saver)
        for number, texts in enumerate(task["cases"]):
            if number == 1:  # the first case warms up, on both sides
                start = time.process_time()
            engines[number] = CitationQueryEngine(Everything(task["regulation"] + texts), llm=llm)
            checklist.invoke({"number": number, "answers": []}, {"configurable": {"thread_id": str(number)}})
    print((time.process_time() - start) / (len(task["cases"]) - 1) / len(task["questions"]))


if __name__ == "__main__":
    main()
