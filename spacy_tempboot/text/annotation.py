"""What a base pipeline knows about a text, as plain data with character offsets."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

LAYER_ATTRIBUTES = {
    "lemma": ("LEMMA",),
    "pos": ("POS",),
    "chunk": ("DEP", "POS", "LEMMA"),
    "ent": ("ENT_IOB",),
}
"""The token attributes that each layer is made from."""

_CHUNK_KINDS = {
    **dict.fromkeys(("NOUN", "PROPN", "NUM"), "NP"),
    **dict.fromkeys(("VERB", "AUX"), "VP"),
    "ADV": "ADVP",
    "ADJ": "ADJP",
    "ADP": "PP",
}


class Annotation(NamedTuple):
    layers: tuple[str, ...]
    """The keys of `LAYER_ATTRIBUTES` that the pipeline supplied."""
    tokens: list[tuple[int, int, str, str]]
    """Start, end, lower-case lemma and coarse part of speech. White space is left out."""
    chunks: list[tuple[int, int, str, str]]
    """Start, end, kind (NP, VPact, VPpas, PP, ADVP or ADJP) and the head's lemma. They never overlap."""
    entities: list[tuple[int, int, str]]
    links: Sequence[tuple[str, int]] = ()
    """After a parser, each token's dependency relation and the index in `tokens` of its head."""
    morphology: Sequence[str] = ()
    """Each token's features as Universal Dependencies writes them, if the pipeline gives any."""


def annotate(doc: "Doc") -> Annotation:
    layers = tuple(name for name, needs in LAYER_ATTRIBUTES.items() if all(map(doc.has_annotation, needs)))
    return Annotation(
        layers,
        [(t.idx, t.idx + len(t), t.lemma_.lower(), t.pos_) for t in doc if not t.is_space],
        sorted(_chunks(doc)) if "chunk" in layers else [],
        [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents],
        _links(doc) if len(doc) and doc.has_annotation("DEP") else [],
        [str(t.morph) for t in doc if not t.is_space] if doc.has_annotation("MORPH") else [],
    )


def _links(doc: "Doc") -> list[tuple[str, int]]:
    words = [token for token in doc if not token.is_space]
    indices = {token.i: index for index, token in enumerate(words)}
    return [(token.dep_, indices.get(token.head.i, index)) for index, token in enumerate(words)]


def _chunks(doc: "Doc") -> Iterator[tuple[int, int, str, str]]:
    """spaCy's noun chunks, and between them the runs of one part of speech."""
    noun_chunks = list(doc.noun_chunks) if doc.vocab.get_noun_chunks else []
    taken = {token.i for chunk in noun_chunks for token in chunk}
    for chunk in noun_chunks:
        yield chunk.start_char, chunk.end_char, "NP", chunk.root.lemma_.lower()

    def kind_of(token: "Token") -> str | None:
        return None if token.i in taken else _CHUNK_KINDS.get(token.pos_)

    for kind, group in groupby((token for token in doc if not token.is_space), kind_of):
        if kind:
            run = list(group)
            if kind == "VP":
                kind = "VPpas" if any(token.dep_ in ("auxpass", "aux:pass") for token in run) else "VPact"
            yield run[0].idx, run[-1].idx + len(run[-1]), kind, run[-1].lemma_.lower()


def is_in_capitals(text: str) -> bool:
    """Whether a text is written in capitals, so that letter case says nothing about its words."""
    return sum(map(str.isupper, text)) > 9 * sum(map(str.islower, text))
