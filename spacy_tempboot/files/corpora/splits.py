"""Dividing a corpus into train, dev and test in a way that anyone can repeat.

`--split` sorts the documents by the SHA-256 of their ids. The first fifth, and at least 3, is `dev`, the
second fifth `test` and the rest `train`. The seminars' last third is `test`. MUC-4's TST3 and TST4 are
`test`, and so are all the Recognizers specs. The output must be a new folder or an earlier split: it never
replaces a model.

For news, WikiWars, tweets, seminars and MUC-4 these rules give the benchmarks' splits. The benchmarks'
clinical, Spanish, voice and Recognizers files were divided or sampled in other ways, so figures from a
fresh conversion of those will differ. So will figures from fresh seeds, as ties between equally frequent
phrases may fall differently.
"""

import hashlib
from collections.abc import Sequence

from ...errors import TempbootError
from ..documents import Document

_MIN_HELD_OUT = 3
_MUC_TEST = ("TST3", "TST4")


def split_corpus(documents: Sequence[Document], corpus: str | None = None) -> dict[str, list[Document]]:
    """In the order of the SHA-256 of the ids, a fifth is dev, a fifth is test and the rest is train.

    MUC-4 keeps its official test sets, the seminars' last third is test, and a test suite is all test.
    """
    seen: dict[str, Document] = {}
    for document in documents:
        if seen.setdefault(str(document.id), document) is not document:
            raise TempbootError(
                f'{document.source}: the id "{document.id}" is also that of {seen[str(document.id)].source}.'
            )
    ordered = [seen[name] for name in sorted(seen, key=_hash)]
    if corpus == "muc4":
        test = [document for document in documents if str(document.id).startswith(_MUC_TEST)]
        return {"train": [d for d in documents if not str(d.id).startswith(_MUC_TEST)], "test": test}
    if corpus == "recognizers":
        return {"test": ordered}
    if corpus == "seminars":
        cut = len(ordered) - len(ordered) // 3
        return {"train": ordered[:cut], "test": ordered[cut:]}
    size = max(len(ordered) // 5, _MIN_HELD_OUT)
    if len(ordered) <= 2 * size:
        raise TempbootError(f"A split needs more than {2 * size} documents, and there are {len(ordered)}.")
    return {"train": ordered[2 * size :], "dev": ordered[:size], "test": ordered[size : 2 * size]}


def _hash(name: str) -> bytes:
    return hashlib.sha256(name.encode("utf-8", "surrogatepass")).digest()
