"""The pieces and rule matches of a doc, worked out once for all the components that it passes through."""

import weakref

from spacy.tokens import Doc

from ..patterns.tagger import Matches, Tagger
from ..text.annotation import annotate
from ..text.pieces import Pieces


class Analysis:
    __slots__ = ("doc", "pieces", "tagger", "_matched")

    def __init__(self, doc: Doc) -> None:
        self.doc = weakref.ref(doc)
        self.pieces = Pieces(doc.text)
        self.tagger: Tagger | None = None
        self._matched: tuple[Tagger, Matches] | None = None

    def annotated(self) -> Pieces:
        """The pieces with the doc's present lemmas, tags, chunks and entities."""
        doc = self.doc()
        assert doc is not None
        self.pieces.annotation = annotate(doc)
        return self.pieces

    def matches(self, tagger: Tagger) -> Matches:
        self.tagger = tagger
        if tagger.matcher.layers:
            # Annotation can change between components; the text cannot.
            return tagger.match(self.annotated())
        matched = self._matched
        if matched is None or matched[0] is not tagger:
            matched = self._matched = tagger, tagger.match(self.pieces)
        return matched[1]


# Only the latest doc is remembered: it is the one that the next component gets, and memory stays flat.
_latest: Analysis | None = None


def analysis_of(doc: Doc) -> Analysis:
    global _latest
    analysis = _latest
    if analysis is None or analysis.doc() is not doc:
        analysis = _latest = Analysis(doc)
    return analysis
