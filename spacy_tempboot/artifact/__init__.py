"""The saved form of the components. Nothing in it is code: text files, JSON and msgpack.

srsly is not used here, as it imports NumPy, which tagging does without.
"""

from .bundled import BUNDLED, bundled_deciders, bundled_rules, bundled_soft, bundled_tagger, is_bundled
from .corrections import parse_corrections, read_corrections
from .layout import (
    ANSWERS_FILE,
    CLASSES_FILE,
    CORRECTIONS_FILE,
    FORMAT_VERSION,
    HARD_RULES,
    NORMALIZER,
    RULES_FILE,
    SOFT_FILE,
    SOFT_PATTERNS,
    TERMS_FILE,
    WEIGHTS_FILE,
    check_format,
    read_text,
    unpack,
)
from .rules import (
    read_rules,
    rules_from_bytes,
    rules_from_record,
    rules_to_bytes,
    rules_to_record,
    write_rules,
)
from .weights import read_deciders, read_soft, soft_from_bytes, soft_to_bytes, write_soft, write_weights
