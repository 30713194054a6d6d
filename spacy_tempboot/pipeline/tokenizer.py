"""A tokenizer that needs no segmenter, for languages such as Japanese and Thai."""

from collections.abc import Callable
from itertools import groupby

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab

from ..text.pieces import Pieces

PIECE_TOKENIZER = "spacy_tempboot.PieceTokenizer.v1"


class PieceTokenizer(DummyTokenizer):
    """Makes a token of each piece that rules match, so a span's tokens are exactly its characters."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        ends = Pieces(text).ends
        for start, end in zip(ends, ends[1:]):
            for blank, characters in groupby(text[max(start, 0) : end], str.isspace):
                word = "".join(characters)
                if blank and word[0] == " " and spaces and not spaces[-1]:
                    spaces[-1], word = True, word[1:]
                if word:
                    words.append(word)
                    spaces.append(False)
        return Doc(self.vocab, words, spaces)


@registry.tokenizers(PIECE_TOKENIZER)
def make_piece_tokenizer() -> Callable[[Language], PieceTokenizer]:
    return lambda nlp: PieceTokenizer(nlp.vocab)
