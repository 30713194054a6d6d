"""What the components work out about a doc and hand on to one another. It is never saved."""

import weakref
from collections.abc import Callable

from spacy.tokens import Doc, SpanGroup

from ..patterns.tagger import Matches, Tagger
from ..text.annotation import annotate
from ..text.pieces import Pieces
from .annotations import realign


class Workspace:
    """A doc's pieces and rule matches. They are as large as the doc, and can be worked out again."""

    __slots__ = ("pieces", "_matched", "__weakref__")

    def __init__(self, text: str) -> None:
        self.pieces = Pieces(text)
        self._matched: tuple[Tagger, Matches] | None = None

    def annotated(self, doc: Doc) -> Pieces:
        """The pieces with the doc's present lemmas, tags, chunks and entities."""
        self.pieces.annotation = annotate(doc)
        return self.pieces

    def matches(self, tagger: Tagger, doc: Doc) -> Matches:
        if tagger.matcher.layers:
            # Annotation can change between components; the text cannot.
            return tagger.match(self.annotated(doc))
        if self._matched is None or self._matched[0] is not tagger:
            self._matched = tagger, tagger.match(self.pieces)
        return self._matched[1]


class Analysis(dict[str, SpanGroup]):
    """The dict behind `doc.spans`, with what the components know about the spans.

    spaCy saves a doc's `user_data` and warns of its hooks, which leaves this as the place for objects. It
    also lets our groups follow their characters when a later component merges or splits tokens.
    """

    def __init__(self, doc: Doc) -> None:
        super().__init__(doc.spans.data)
        self._doc = weakref.ref(doc)
        self.taggers: dict[str, Tagger] = {}
        """The rules that each component tagged the doc with, by its name."""
        self.unjudged: dict[str, str] = {}
        """For a span group, the last hard rules component, until a soft one has taken over its spans."""
        self.workspace: Callable[[], Workspace | None] = lambda: None
        self._token_counts: dict[str, int] = {}

    def __getitem__(self, key: str) -> SpanGroup:
        if key in self._token_counts:
            self.follow(key)
        return super().__getitem__(key)

    def follow(self, key: str) -> None:
        """Keep a group's spans on their characters from now on."""
        doc = self._doc()
        if doc is not None and self._token_counts.get(key) != len(doc):
            self._token_counts[key] = len(doc)
            realign(doc, key)


def analysis_of(doc: Doc, key: str) -> Analysis:
    """The analysis of a doc whose group `key` is about to be read or written."""
    analysis = doc.spans.data
    if not isinstance(analysis, Analysis):
        analysis = doc.spans.data = Analysis(doc)
    analysis.follow(key)
    return analysis


class LatestWorkspace:
    """A component keeps the workspace of only its latest doc alive, so docs that are kept stay small."""

    _held: Workspace | None = None

    def __reduce__(self) -> tuple[type, tuple]:
        return LatestWorkspace, ()

    def __call__(self, doc: Doc, analysis: Analysis) -> Workspace:
        workspace = analysis.workspace()
        if workspace is None:
            workspace = self._held = Workspace(doc.text)
            analysis.workspace = weakref.ref(workspace)
        return workspace
