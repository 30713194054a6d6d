"""Which words show a tense: by the language's cues and endings, and by a host pipeline's tags."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from ...text.annotation import Annotation
from ...text.cache import Memo
from .text import CuedText, CueIndex, Kinds, lower_case

PAST_TENSE, FUTURE_TENSE, PRESENT_TENSE = "past", "future", "present"
PLANNED, POSSIBLE, PARTICIPLE, REQUEST = "planned", "possible", "participle", "request"
BE, HAVE, INTENDED = "be", "have", "intended"

_KINDS = (HAVE, BE, PRESENT_TENSE, PLANNED, POSSIBLE, FUTURE_TENSE, PAST_TENSE, REQUEST, INTENDED)
"""Of two cues of one length, the earlier kind holds."""
_ENDING_KINDS = ("other", PARTICIPLE, PAST_TENSE, FUTURE_TENSE, PRESENT_TENSE)
_SHORTEST_STEM = 2
_VERB_TAGS = ("VERB", "AUX")
_LONGEST_WAY_UP = 6


def _listed_kind(kinds: Kinds) -> str:
    best, size = "", 0
    for kind in filter(kinds.__contains__, _KINDS):
        if kinds[kind].size > size:
            best, size = kind, kinds[kind].size
    return best


@lru_cache(maxsize=8)
def _spellings(index: CueIndex) -> Memo[str, str]:
    """For each piece: "listed" if a cue of tense may end with it, or else the kind of its ending, if any."""
    cues = index.locale.cues
    listed = {phrase.rpartition(" ")[2] for kind in _KINDS for phrase in cues[kind]}
    endings = {ending: kind for kind in reversed(_ENDING_KINDS) for ending in cues[f"{kind}-ending"]}
    longest_first = tuple(sorted(endings, key=len, reverse=True))
    beginnings = tuple(cues["participle-beginning"])

    def kind_of(spaced: str) -> str:
        word = lower_case(spaced)
        if word in listed:
            return "listed"
        if not word.endswith(longest_first):
            return ""
        for ending in filter(word.endswith, longest_first):
            kind = endings[ending]
            if kind == "other":
                break
            begun = kind != PARTICIPLE or not beginnings or word.startswith(beginnings)
            if begun and len(word) - len(ending) >= _SHORTEST_STEM:
                return kind
        return ""

    return Memo(kind_of)


class Verbs:
    def __init__(self, text: CuedText) -> None:
        self.text = text
        self._spellings = _spellings(text.index)
        annotation = text.pieces.annotation
        self.tags = HostTags(annotation) if annotation and "pos" in annotation.layers else None

    def among(self, indices: range) -> Iterable[int]:
        """Those of the pieces that may be verbs."""
        spellings = map(self._spellings.__getitem__, map(self.text.spaced.__getitem__, indices))
        return indices if self.tags else compress(indices, spellings)

    def kind(self, index: int) -> str:
        """What the word that ends with this piece shows, or an empty string."""
        text = self.text
        spelling = self._spellings[text.spaced[index]]
        listed = ""
        if spelling == "listed":
            kinds = text.before(index + 1)
            if "name" in kinds and text.spaced[index].strip().istitle() and not self._asks(index):
                return ""
            listed = _listed_kind(kinds)
        if self.tags:
            return self.tags.kind(text.pieces.ends[index], listed, "" if spelling == "listed" else spelling)
        if spelling == "listed":
            return listed
        return spelling if spelling and not self._is_adjective(index) else ""

    def _asks(self, index: int) -> bool:
        """As in "Will you come?", where the capital makes no name."""
        return "subject" in self.text.at(index + 1)

    def _is_adjective(self, index: int) -> bool:
        text = self.text
        if "before-adjective" in text.before(index):
            return True
        if not text.spaced[index].strip().istitle():
            return False
        if text.sentence_start(index) < index - (text.word(index - 1) in ':">-*'):
            return True
        # "Signed on Monday" has a verb, and "Revised agenda for Monday" none.
        if self._spellings[text.spaced[index]] != PARTICIPLE or text.is_capitalised(index + 1):
            return False
        after = text.at(index + 1)
        return text.word(index + 1).isalpha() and "function-word" not in after and "determiner" not in after


class HostTags:
    """Universal Dependencies tags, features and heads, looked up by the end of a piece in characters."""

    def __init__(self, annotation: Annotation) -> None:
        self.tokens, self.links, self.features = annotation.tokens, annotation.links, annotation.morphology
        self._starts = [token[0] for token in self.tokens]

    def _token(self, end: int) -> int:
        return max(bisect_right(self._starts, end - 1) - 1, 0)

    def kind(self, end: int, listed: str, by_ending: str) -> str:
        """The tags outrank a guess from the ending. They outrank a cue only where it is no verb."""
        token = self._token(end)
        tag = self.tokens[token][3]
        describes = bool(self.links) and self.links[token][0] == "amod"
        if listed:
            return "" if listed == PAST_TENSE and (describes or tag in ("NOUN", "PROPN", "ADJ")) else listed
        if tag not in _VERB_TAGS or describes or self.tokens[token][1] > end:
            return ""
        features = self.features[token] if self.features else ""
        if not features:
            return by_ending
        if "Mood=Imp" in features:
            return REQUEST
        if "Mood=Cnd" in features:
            return POSSIBLE
        if "VerbForm=Part" in features:
            return "" if "Tense=Pres" in features else PARTICIPLE
        if any(f"Tense={tense}" in features for tense in ("Past", "Imp", "Pqp")):
            return PAST_TENSE
        if "Tense=Fut" in features:
            return FUTURE_TENSE
        return (HAVE if tag == "AUX" else PRESENT_TENSE) if "Tense=Pres" in features else ""

    def governing_verb(self, end: int) -> int | None:
        """The end, in characters, of the verb that the parser hangs a word on."""
        token = self._token(end)
        for _ in range(_LONGEST_WAY_UP if self.links else 0):
            token = self.links[token][1]
            if self.tokens[token][3] in _VERB_TAGS:
                return self.tokens[token][1]
        return None
