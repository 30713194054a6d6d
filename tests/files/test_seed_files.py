import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.seed_files import Seed, read_phrases, read_seeds
from spacy_tempboot.learn.suggestions.file import suggestions_text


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


@pytest.mark.parametrize(
    "content",
    [
        "q8h => every 8 hours\n3. Mai 2020 => May 3, 2020\n三天前 => 3 days ago\nnoon\n",
        "q8h=>every 8 hours\n3. Mai 2020->May 3, 2020\n三天前\u3000＝＞\u3000３ days ago\nnoon\ndusk =>\n",
        "q8h\t\t→ every 8 hours  # a dose\r\n3. Mai 2020\t⇒\tMay 3, 2020\r\n「三天前」-->3 days ago；noon",
        'Phrase => Meaning\n- "q8h" => "every 8 hours"\n- “3. Mai 2020 => May 3, 2020”\n'
        "`三天前` ==> 3 days ago\nnoon",
        'q8h;=>;every 8 hours\n"3. Mai 2020 => May 3, 2020";;\n三天前 = > 3 days ago;;\nnoon;;\nq8h',
        "1. q8h => every 8 hours\n2. 3. Mai 2020 => May 3, 2020\n3. 三天前 => 3 days ago\n4. noon",
        'Mine\nMeaning ,Seed,note\nevery 8 hours,q8h,\n"May 3, 2020",3. Mai 2020,x\n'
        "3 days ago,三天前\n,noon\n",
        "word\tmeaning\nq8h\tevery 8 hours\n3. Mai 2020\tMay 3, 2020\n三天前 => 3 days ago\nnoon",
        "| phrase | meaning |\n|--|--|\n| q8h | every 8 hours |\n"
        "|3. Mai 2020|May 3, 2020|\n|三天前|3 days ago|\n|noon||",
    ],
)
def test_meanings_as_people_type_them(save, content):
    assert [seed[:2] for seed in read_seeds(save("seeds.txt", content))] == [
        ("q8h", "every 8 hours"),
        ("3. Mai 2020", "May 3, 2020"),
        ("三天前", "3 days ago"),
        ("noon", ""),
    ]


def test_each_meaning_of_a_phrase_keeps_its_line(save):
    path = save(
        "seeds.txt", "# mine\n9 -> 10 h => 9 to 10am\n\n9 -> 10 h => 9 to 10pm\n9 -> 10 h => 9 to 10am"
    )
    assert read_seeds(path) == [
        Seed("9 -> 10 h", "9 to 10am", f"{path}, line 2"),
        Seed("9 -> 10 h", "9 to 10pm", f"{path}, line 4"),
    ]


def test_numbered_quarters_are_no_numbered_list(save):
    seeds = read_seeds(save("seeds.txt", "".join(f"{n}. Quartal => Q{n}\n" for n in (1, 2, 3))))
    assert [seed.phrase for seed in seeds] == ["1. Quartal", "2. Quartal", "3. Quartal"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("noon\n => Monday", "line 2: .*no phrase"),
        ("Mo => Monday, Di => Tuesday", "line 1: .*two arrows"),
        ("Mo = Monday\nDi = Tuesday", 'line 1: put "=>"'),
        ("Mo\tMonday\nDi\tTuesday", 'line 1: .*"meaning"'),
        ("phrase,meaning\n3. Mai 2020,May 3, 2020", "line 2: .*in quotes"),
    ],
)
def test_bad_meanings(save, content, message):
    with pytest.raises(TempbootError, match=f"seeds.txt, {message}"):
        read_seeds(save("seeds.txt", content))


def test_a_negative_takes_no_meaning(save):
    with pytest.raises(TempbootError, match="not.txt, line 2: .*only seeds"):
        read_phrases(save("not.txt", "May I\nMo => Monday"))


def test_suggestions_count_only_once_they_are_filled_in(save):
    text = suggestions_text([("Jänner", "January", 9, "a => b, c:"), ("heuer", "", 3, "heuer; nie")])
    assert read_seeds(save("more.txt", text)) == read_seeds(save("none.txt", suggestions_text([]))) == []
    (seed,) = read_seeds(save("more.txt", text.replace("? January", "January")))
    assert seed[:2] == ("Jänner", "January")
