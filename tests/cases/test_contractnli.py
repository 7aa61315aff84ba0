import re

from benchmarks.contractnli import run
from tests.cases.agents.scheme import reply

SPLIT = {
    "labels": {"a": {"hypothesis": "Secrets are kept."}, "b": {"hypothesis": "Copies are allowed."}},
    "documents": [
        {
            "file_name": "invented.txt",
            "text": "Agreement. Nothing is told.",
            "spans": [[0, 10], [11, 27]],
            "annotation_sets": [
                {
                    "annotations": {
                        "a": {"choice": "Entailment", "spans": [1]},
                        "b": {"choice": "NotMentioned", "spans": []},
                    }
                }
            ],
        }
    ],
}


def test_the_benchmark_counts_a_withheld_proposal_as_wrong_and_an_unknown_cost_as_unknown(model_server):
    model_server.script = lambda request: reply(reasoning="Se [A4].", rules=["R1"], evidence=["A4"])
    figures = dict(re.split(r"\s{2,}", line.strip()) for line in list(run(SPLIT, None))[1:] if "outcomes" not in line)
    assert figures["accuracy"] == "1/2 (50%)"
    assert figures["evidence in the first 3"] == "1/1 (100%)"
    assert figures["withheld"] == "1/2 (50%) {'no_basis': 1}"
    assert (figures["calls"], figures["cost"]) == ("3", "unknown")
