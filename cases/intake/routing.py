"""Suggests the procedure that an application belongs under, or none."""

from collections.abc import Iterable
from itertools import islice

from cases.agents.application import Application
from cases.agents.builtin.mentions import is_the_application
from lynus.norwegian.words import alike, terms
from procedures.models import Procedure
from regulations.search import Index

PASSAGES = 80  # what is applied for is said early
MARGIN = 1.3


class Router:
    """Two signs must agree: the application uses a word that is in one title alone, and it reads most like that one."""

    def __init__(self, procedures: Iterable[Procedure]) -> None:
        self.procedures = list(procedures)
        self.index = Index(" ".join(terms(f"{each.title} {each.description}")) for each in self.procedures)
        titles = [set(terms(each.title)) for each in self.procedures]
        self.own_words = [title.difference(*(other for other in titles if other is not title)) for title in titles]

    def procedure_for(self, application: Application) -> Procedure | None:
        if len(self.procedures) < 2:
            return next(iter(self.procedures), None)
        files = sorted(application.files, key=is_the_application, reverse=True)
        words = {term for p in islice((p for f in files for p in f.passages), PASSAGES) for term in terms(p.text)}
        scores = self.index.scores(" ".join(words))
        best, second = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:2]
        named = any(alike(own, word) for own in self.own_words[best] for word in words)
        return self.procedures[best] if named and scores[best] > MARGIN * scores[second] else None
