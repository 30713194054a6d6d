"""Section 3: semantic classes. Written ones override those of the thesaurus."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from scipy import sparse

from ...errors import TempbootError
from ...lang.knowledge import written_knowledge
from ...patterns.elements import Class, Form, Phrase, literal
from ...patterns.keys import Lexicon
from ...patterns.rules import RuleSet, merge_classes
from ...patterns.subsumption import TokenTags
from ...registry import part
from ...runs.shards import Corpus, Shard
from ...text import thesaurus
from ...text.cache import Memo
from ...text.pieces import split_phrase
from ..loop import Progress, State

Key = TypeVar("Key")

MAX_COUNTED = 200_000
"""The most entries that a count over the corpus keeps, so that memory does not follow its size."""


def add_bounded(total: Counter[Key], counts: Counter[Key]) -> None:
    total.update(counts)
    if len(total) > MAX_COUNTED:
        for key, _ in total.most_common()[MAX_COUNTED // 2 :]:
            del total[key]


@dataclass
class Vocabulary(Progress):
    written: list[str] = field(default_factory=list)
    """The names of the written classes."""
    tokens: list[TokenTags] = field(default_factory=list)
    """The frequent words, each with a lemma and a part of speech."""
    similar: thesaurus.Thesaurus = field(default_factory=dict)
    members: dict[str, list[str]] = field(default_factory=dict)
    """For each lemma, the others in its thesaurus class."""


@part("SemanticClasses.v1")
@dataclass
class SemanticClasses:
    """Counts the vocabulary, and builds the thesaurus or reads it from the folder `lin`."""

    written: list[str]
    """Classes of the language's poveda.txt, or built-in ones. A word belongs to the first that holds it."""
    min_count: int
    """A rarer word of the corpus enters no rule and no class."""
    class_size: int
    min_share: float
    lin: str | None = None
    max_words: int = 4000
    max_contexts: int = 2000
    neighbours: int = 50
    """How many similar words the thesaurus lists for a word. Any other pair has similarity 0."""

    def __call__(self, state: State) -> None:
        corpus = state.task.corpus
        counts: Counter[TokenTags] = Counter()
        for counted in corpus.map(_count_tokens, description="Counting words"):
            add_bounded(counts, counted)
        vocabulary = state.progress(Vocabulary)
        vocabulary.written = self.written
        vocabulary.tokens = [token for token, count in counts.most_common() if count >= self.min_count]
        similar = vocabulary.similar = self._thesaurus(corpus, vocabulary.tokens)
        vocabulary.members = {
            word: thesaurus.similarity_class(word, similar, self.class_size, self.min_share)[1:]
            for word in similar
        }

    def _thesaurus(self, corpus: Corpus, tokens: list[TokenTags]) -> thesaurus.Thesaurus:
        open_lemmas = (lemma for _, lemma, pos in tokens if pos in thesaurus.OPEN_CLASSES)
        words = list(dict.fromkeys(filter(str.isalpha, open_lemmas)))[: self.max_words]
        size = max(self.neighbours, self.class_size)
        if self.lin:
            return thesaurus.read_lin(Path(self.lin), set(words), size)
        if not words:
            return {}
        contexts = list(dict.fromkeys(lemma for _, lemma, _ in tokens))[: self.max_contexts]
        counted = corpus.map(_count_contexts, words, contexts, description="Building the thesaurus")
        return thesaurus.build_thesaurus(sum(counted, next(counted)), words, size)


def _count_tokens(shard: Shard) -> Counter[TokenTags]:
    written: Counter[TokenTags] = Counter()
    for pieces in shard.texts():
        annotation = pieces.annotation
        if pieces.text.strip() and not (annotation and "chunk" in annotation.layers):
            raise TempbootError(
                "Poveda's patterns need lemmas, parts of speech and a parse. "
                "Give --base a trained pipeline such as en_core_web_sm."
            )
        tokens = annotation.tokens if annotation else []
        written.update((pieces.text[start:end].lower(), lemma, pos) for start, end, lemma, pos in tokens)
    # Numbers are matched by their form alone, and one of them may well identify a person.
    return Counter({tags: n for tags, n in written.items() if not any(map(str.isdigit, tags[0]))})


def _count_contexts(shard: Shard, words: list[str], contexts: list[str]) -> sparse.csr_array:
    return thesaurus.count_contexts(shard.texts(), words, contexts)


class Semantics:
    """What `SemanticClasses` found, ready for look-up."""

    def __init__(self, state: State) -> None:
        self._vocabulary = vocabulary = state.progress(Vocabulary)
        self.tokens: list[TokenTags] = [(form, lemma, pos) for form, lemma, pos in vocabulary.tokens]
        self.classes = merge_classes(
            state.rules.classes, written_knowledge(state.task.nlp.lang, "poveda.txt").classes
        )
        """Grows by each thesaurus class that is asked for."""
        self.corrections = state.start.corrections
        self.written = vocabulary.written
        self._lexicon = Lexicon(self.corrected_classes())
        self.written_class: Memo[str, str] = Memo(self._written_class)
        """The written class of a lemma, or an empty name."""
        self._forms: dict[str, list[str]] = {}
        for form, lemma, _ in self.tokens:
            self._forms.setdefault(lemma, []).append(form)
        self.common = {word for form, lemma, _ in self.tokens for word in (form, lemma)}
        """The words that a rule may hold."""
        self.common.update(piece.form for seed in state.task.seeds for piece in split_phrase(seed))

    def corrected_classes(self) -> dict[str, tuple[Phrase, ...]]:
        return RuleSet((), self.classes, self.corrections).corrected_classes()

    def _written_class(self, lemma: str) -> str:
        pieces = split_phrase(lemma)
        holders = self._lexicon.classes(pieces[0]) if len(pieces) == 1 else []
        return next((name for name in self.written if name in holders), "")

    def class_of(self, lemma: str) -> Class | None:
        """None for a word that has only itself in its class."""
        if name := self.written_class[lemma]:
            return Class(name)
        similar = [word for word in self._vocabulary.members.get(lemma, ()) if not self.written_class[word]]
        if not similar:
            return None
        name = f"like-{lemma}"
        if name not in self.classes:
            forms = (form for word in (lemma, *similar) for form in (word, *self._forms.get(word, ())))
            self.classes[name] = tuple(dict.fromkeys(map(literal, forms)))
        return Class(name)

    def similarity(self, word: str, other: str) -> float:
        if word == other:
            return 1.0
        if self.written_class[word] or self.written_class[other]:
            return float(self.written_class[word] == self.written_class[other])
        return self._vocabulary.similar.get(word, {}).get(other, 0.0)

    def spelling(self, text: str) -> Phrase | None:
        """The form elements of a token, unless it is a rare word."""
        forms = literal(text)
        words = [form.form for form in forms if isinstance(form, Form) and form.form.isalpha()]
        return forms if text in self.common or self.common.issuperset(words) else None
