"""What one server shows: some documents, and a model that is read again whenever it changes on disk."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from threading import Lock
from typing import Any

from ..artifact import ANSWERS_FILE, CORRECTIONS_FILE
from ..core.records import Record
from ..errors import TempbootError
from ..evaluation.labels import overlap
from ..files.documents import Document
from ..files.writers import WRITERS
from ..fixing.calls import Fix, previewed
from ..fixing.examples import around
from ..fixing.folder import ModelFolder, Outdated
from ..fixing.planning import Searchable, excerpt
from ..learn.suggestions.ranking import suggest
from ..learn.task import Model
from ..review.answers import AnswerFiles
from ..review.opening import DEFAULT_WORDS, first_texts
from ..review.session import Question, Review, examples
from ..review.teaching import merged_rules
from ..review.trial_model import rules_component
from ..review.wording import phrase_of, question_text
from ..runs.shards import corpus_of
from ..text.parts import part_bounds
from ..timex.write.confidence import SURE
from .views import View, confidence_of, document_view, span_view

PAGE_CHARACTERS, LISTED, QUEUED = 20_000, 50, 30
_TITLE = 90


class Workspace:
    def __init__(
        self, documents: Sequence[Document], folder: ModelFolder, settings: Mapping[str, Any], dct: str | None
    ) -> None:
        """`dct` is the date of pasted text."""
        self.documents, self.folder, self.settings, self._dct = list(documents), folder, dict(settings), dct
        self._searchable = cache(lambda number: Searchable.of(self.documents[number]))
        self._review: tuple[object, Review] | None = None
        self._reviewing, self._adding = Lock(), Lock()

    def paste(self, text: str) -> int:
        with self._adding:
            self.documents.append(Document(f"pasted {len(self.documents) + 1}", text, self._dct))
            return len(self.documents) - 1

    def listing(self, query: str, offset: int) -> View:
        query = query.casefold()
        found = [
            number
            for number, each in enumerate(self.documents)
            if not query or query in str(each.id).casefold() or query in each.text.casefold()
        ]
        shown = ((number, self.documents[number]) for number in found[offset : offset + LISTED])
        rows = [
            {"number": n, "id": str(each.id), "title": " ".join(each.text[:_TITLE].split())}
            for n, each in shown
        ]
        return {"total": len(found), "documents": rows}

    def document(self, number: int, dates: Mapping[int, Mapping[str, Any]]) -> Document:
        """`dates` has the `dct` and `anchors` that the user has changed in some documents."""
        if not 0 <= number < len(self.documents):
            raise TempbootError("There is no such document. Load the page again.")
        return replace(self.documents[number], **dates.get(number, {}))

    def view(self, document: Document, place: int, settings: Mapping[str, Any]) -> View:
        """The page of a document that holds this character."""
        records = self.folder.model.with_settings(settings, explain=True).core(
            document.text, document.dct, document.anchors
        )
        pages = list(part_bounds(document.text, PAGE_CHARACTERS)) or [(0, 0)]
        page = next((bounds for bounds in pages if place < bounds[1]), pages[-1])
        view = document_view(document, records, *page)
        return view | {
            "id": str(document.id),
            "pages": [first for first, _ in pages],
            "page": pages.index(page),
        }

    def _sample(self, first: int = 0) -> Iterator[int]:
        """As many documents as a quick answer can read, beginning with this one."""
        words = 0
        for number in (*range(first, len(self.documents)), *range(first)):
            yield number
            if (words := words + len(self.documents[number].text) // 6 + 1) >= DEFAULT_WORDS:
                return

    def fix(
        self,
        number: int,
        document: Document,
        start: int,
        end: int,
        right: str,
        settings: Mapping[str, Any],
        survey: bool,
    ) -> tuple[Fix, int]:
        """With the number of documents in which it looked for other changes."""
        example = excerpt(document, start, end, right, dict(settings), self.folder.model)
        numbers = list(self._sample(number)) if survey else []
        texts = (Searchable.of(document) if each == number else self._searchable(each) for each in numbers)
        return previewed(example, self.folder, texts), len(numbers)

    def least_confident(
        self, dates: Mapping[int, Mapping[str, Any]], settings: Mapping[str, Any]
    ) -> list[View]:
        """Each wording once, and none that an example has settled."""
        tag, settled = self.folder.model.with_settings(settings, explain=True).core, self.folder.examples()
        found: list[tuple[int, Record]] = []
        for number in self._sample():
            document = self.document(number, dates)
            starts = ((document.text.find(each.text), each) for each in settled)
            places = [{"start": at + each.start, "end": at + each.end} for at, each in starts if at >= 0]
            records = tag(document.text, document.dct, document.anchors)
            found += ((number, each) for each in records if not any(overlap(each, place) for place in places))
        views: dict[str, View] = {}
        for number, record in sorted(found, key=lambda pair: confidence_of(pair[1])):
            if len(views) < QUEUED and confidence_of(record) < SURE and record["text"].lower() not in views:
                quotation = around(self.documents[number].text, record["start"], record["end"])
                views[record["text"].lower()] = span_view(record) | {
                    "document": number,
                    "quotation": quotation,
                }
        return list(views.values())

    def _session(self) -> Review:
        model = self.folder.model
        path, state = self.folder.path, (model.tagger.rule_set, len(self.documents))
        if not self._review or self._review[0] != state:
            files = AnswerFiles(
                path / ANSWERS_FILE, path / (rules_component(model.nlp) or "") / CORRECTIONS_FILE
            )
            self._review = state, Review(model, first_texts(model, self.documents), files)
        return self._review[1]

    def question(self) -> View | None:
        with self._reviewing:
            session = self._session()
            question = session.next_question()
            return _question_view(session, question) if question else None

    def answer(self, key: str, reply: str) -> None:
        """`reply` is yes, no, skip or a meaning."""
        with self._reviewing:
            session = self._session()
            question = session.next_question()
            if not question or question.proposal.key != key:
                raise Outdated("That question has been answered elsewhere.")
            if reply == "skip":
                session.skip(question)
                return
            lines = (
                ""
                if reply in ("yes", "no")
                else session.lines_for(question, phrase_of(session, question), reply)
            )
            self.folder.corrections_file()
            if reply in ("yes", "no"):
                session.answer(question, reply == "yes")
            else:
                session.give_meaning(question, lines)

    def suggestions(self) -> list[View]:
        model = self.folder.model
        if not (texts := [text.pieces for text in first_texts(model, self.documents)]):
            return []
        known = Model(merged_rules(model.tagger.rule_set), model.soft)
        return [each._asdict() for each in suggest(corpus_of(texts), known, model.locale, most=QUEUED)]

    def download(
        self, format: str, dates: Mapping[int, Mapping[str, Any]], settings: Mapping[str, Any]
    ) -> bytes:
        tag, file = self.folder.model.with_settings(settings).core, io.BytesIO()
        documents = (self.document(number, dates) for number in range(len(self.documents)))
        WRITERS[format](
            (replace(each, spans=tag(each.text, each.dct, each.anchors)) for each in documents), file
        )
        return file.getvalue()


def _question_view(session: Review, question: Question) -> View:
    tagged = session.tagged if question.proposal.removes else question.corrected
    effect, shown = "No removes" if question.proposal.removes else "Yes gives", []
    for passage in examples(question.passages):
        pieces = tagged.texts[passage.text]
        quotation = around(pieces.text, *pieces.characters(passage.start, passage.end))
        shown.append({"quotation": quotation, "value": tagged.fields(passage).get("value", "")})
    return {
        "key": question.proposal.key,
        "text": question_text(session, question),
        "examples": shown,
        "lines": question.lines,
        "effect": f"{effect} {len(question.passages):,} here, by",
    }
