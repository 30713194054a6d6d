import re

from spacy_tempboot.evaluation.seed_selection import diverse_seeds, frequent_seeds
from spacy_tempboot.files.documents import Document


def labelled(marked):
    """Documents from sentences with their expressions in square brackets."""
    documents = []
    for sentence in marked.split("|"):
        places = [(found.start(), found.end() - 2) for found in re.finditer(r"\[[^]]*\]", sentence)]
        spans = [{"start": start, "end": end, "label": "TIMEX"} for start, end in places]
        documents.append(Document(sentence, re.sub(r"[][]", "", sentence), spans=spans))
    return documents


ENGLISH = labelled(
    "on [Friday]|" * 5
    + "on [Monday]|" * 4
    + "in [1999]|in [2004]|in [1999]|[two\ndays ago]|"
    + "in [May]|it may|" * 6
)


def test_the_most_frequent_precise_ones_with_one_for_each_digit_pattern():
    assert frequent_seeds(ENGLISH, 9) == ["Friday", "Monday", "1999", "two days ago"]
    assert frequent_seeds(ENGLISH, 1, min_precision=0.5) == ["May"]


def test_diverse_seeds_do_not_repeat_a_class_pattern_while_others_are_left():
    assert diverse_seeds(ENGLISH, 9) == ["Friday", "1999", "two days ago", "Monday"]


def test_an_occurrence_inside_a_longer_expression_does_not_count():
    assert frequent_seeds(labelled("in [1999]|in [May 2004]|in [May 2005]"), 9) == ["May 2004", "1999"]
    assert frequent_seeds(labelled("in [1999]|in [May 2004]|some 2500 men"), 9) == ["May 2004"]


def test_diverse_seeds_without_written_classes():
    documents = labelled("[3 días]|" * 3 + "[15 días]|" * 2 + "[ayer]")
    assert diverse_seeds(documents, 2, lang="es") == ["3 días", "ayer"]
