from pathlib import Path

from spacy_tempboot.files.seed_files import read_phrases


def test_seeds_of_one_label(tempboot):
    Path("gold.txt").write_text("<day>Friday</day>, <day>Friday</day>, <day>next\nweek</day>: <who>Ann</who>")
    assert "day, who" in tempboot("seeds", "gold.txt").err
    assert tempboot("seeds", "gold.txt", "--label", "day", "-n", 1, "--frequent").out == "Friday\n"
    run = tempboot("seeds", "gold.txt", "--label", "day", "-n", 5, "--output", "seeds.txt")
    assert read_phrases("seeds.txt") == ["Friday", "next week"] and "Only 2" in run.err
