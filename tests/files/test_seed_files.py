import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.seed_files import read_phrases


@pytest.mark.parametrize(
    "content",
    [
        "next week\nMarch 3, 2020\n'90s\n",
        "\ufeff next\xa0 week \r\n\r\n# a remark\r\nMarch 3, 2020\u200b\r\n'90s\0\r\nnext week",
        "next week; March 3, 2020;\n'90s",
        'next week;;\n"March 3, 2020",,\n;;\n\'90s\t\n',
        "Dates:\n- next week\n- “March 3, 2020”\n- '90s\n",
        "1. next week  # common\n2. March 3, 2020\n3) '90s\n",
        "My list\n\nSeed\nnext week\nMarch 3, 2020\n'90s\n",
        "My list;\nno;Phrase\n1;next week\n2;March 3, 2020\n3;'90s\n",
        'seed,note\nnext week,\n"March 3, 2020",full\n\'90s,decade\n',
    ],
)
def test_lists_as_people_save_them(save, content):
    assert read_phrases(save("seeds.txt", content)) == ["next week", "March 3, 2020", "'90s"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("\n# nothing\n", "holds no phrases"),
        ("Friday\naño".encode("cp1252"), "line 2: .*--encoding"),
        ("Friday\t12\nMay\t3\n", "line 1: this looks like a table"),
        ("next week,TIMEX\nFriday,TIMEX\n", "line 1: this looks like a table"),
        ('{"text": "next week"}\n', "looks like JSON"),
        ('[\n  "next week"\n]', "looks like JSON"),
        ("Friday\n" + "word " * 50, "line 2: .*200 characters"),
    ],
)
def test_bad_lists(save, content, message):
    with pytest.raises(TempbootError, match=f"seeds.txt.*{message}"):
        read_phrases(save("seeds.txt", content))


def test_numbers_and_hashes_that_belong_to_a_phrase_stay(save):
    phrases = ["1. Mai", "3. Oktober", "9. November", "week # 3"]
    assert read_phrases(save("seeds.txt", "\n".join(phrases))) == phrases


def test_utf8_seeds_are_not_misread_in_another_encoding(save):
    assert read_phrases(save("seeds.txt", "un año".encode("cp1252")), "cp1252") == ["un año"]
    with pytest.raises(TempbootError, match="--seeds-encoding utf-8"):
        read_phrases(save("seeds.txt", "un año".encode()), "cp1252")
