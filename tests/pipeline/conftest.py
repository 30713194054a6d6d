import pytest
from spacy.lang.en import English


@pytest.fixture(scope="module", autouse=True)
def quick_tokenizer():
    """Its special cases are most of the time that making, loading or pickling a blank pipeline takes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(English.Defaults, "tokenizer_exceptions", {})
        yield
