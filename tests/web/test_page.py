"""The page in a real browser. Set SCREENSHOTS to a folder to get a picture of each state."""

import os
from pathlib import Path

from playwright.sync_api import expect

from spacy_tempboot import extract, fix

expect.set_options(timeout=40_000)

NOTE = """Ward note 😀 <img src=x onerror=alert(1)> <b>kept as text</b>

Mrs Okafor was born in 1951. She had surgery on 11 March 2024, and went home yesterday afternoon.
The stitches come out two weeks after surgery. Physiotherapy is every Tuesday at 3pm.
Her scan of 03/04/2024 was booked two sleeps from now, and the next is five sleeps from now.
We dined at Taco Tuesday. Pay within 30 days. Reply within 5 days. Call within 48 hours.
Return it within two weeks.
"""


def picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def select(page, words):
    """With the mouse, as a user does."""
    page.wait_for_selector("#words mark")
    first, last = page.evaluate(
        """(words) => [0, words.length - 1].map((place) => {
            let at = document.getElementById("words").textContent.indexOf(words) + place;
            for (const { firstChild: node } of document.getElementById("words").children) {
                if (at >= (node?.length ?? 0)) { at -= node?.length ?? 0; continue; }
                const range = new Range();
                range.setStart(node, at);
                range.setEnd(node, at + 1);
                return range.getBoundingClientRect().toJSON();
            }
        })""",
        words,
    )
    page.mouse.move(first["left"] + 1, first["top"] + 8)
    page.mouse.down()
    page.mouse.move(last["right"] - 1, last["top"] + 8, steps=3)
    page.mouse.up()


def span(page, words):
    return page.locator("#words mark").get_by_text(words, exact=True)


def test_seeing_fixing_and_undoing(serve, open_page, tmp_path):
    (tmp_path / "note.txt").write_text(NOTE, "utf-8")
    page = open_page(serve("note.txt", "--dct", "2024-03-15"))
    expect(page.locator("#words")).to_contain_text("<img src=x onerror=alert(1)> <b>kept as text</b>")
    gaps = page.locator("#timeline li").evaluate_all("(rows) => rows.map((row) => row.offsetHeight)")
    assert len(gaps) > 4 and max(gaps) < 3 * min(gaps)

    span(page, "two weeks").first.click()
    expect(page.locator("#facts")).to_contain_text("2 weeks, so Monday 25 March 2024")
    page.get_by_text("Dates and settings").click()
    page.get_by_label("Date of “surgery”").fill("2024-03-01")
    page.keyboard.press("Enter")
    expect(span(page, "two weeks").first).to_have_attribute("title", "2 weeks, so Friday 15 March 2024")
    picture(page, "settings")
    page.get_by_label("Country").fill("Atlantis")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("is no country")
    page.get_by_label("Country").fill("")
    page.get_by_text("Dates and settings").click()

    span(page, "03/04/2024").click()
    picture(page, "rivals")
    page.get_by_role("button", name="3 April 2024").first.click()
    expect(page.locator("#preview pre")).to_have_text("<cue-date-order> = dmy")
    page.keyboard.press("Escape")

    select(page, "two sleeps from now")
    page.get_by_label("What is right").fill("2024-03-17")
    page.keyboard.press("Enter")
    expect(page.locator(".changes")).to_contain_text("[five sleeps from now] 2024-03-20")
    picture(page, "preview")
    assert not (tmp_path / "mine").exists()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(span(page, "five sleeps from now")).to_be_visible()

    # The shell adds a fix of its own, which the page's undoing leaves alone.
    fix("We dined at [Taco Tuesday].", "none", model=tmp_path / "mine")
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(span(page, "five sleeps from now")).to_have_count(0)
    assert extract("Taco Tuesday, three sleeps", model=tmp_path / "mine") == []
    page.get_by_role("button", name="Fixes").click()
    expect(page.locator("#fix-list li")).to_have_count(1)
    picture(page, "fixes")

    for name, wanted in (("Download CSV", '"2024-03-11"'), ("Download calendar", "RRULE:FREQ=WEEKLY")):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        assert wanted in download.value.path().read_text("utf-8")


def test_the_queue_works_from_the_keyboard_and_seeds_are_learned(serve, open_page, tmp_path):
    (tmp_path / "note.txt").write_text(NOTE + "It took 3 sennights, not 2 days. " * 8, "utf-8")
    page = open_page(serve("note.txt", "--dct", "2024-03-15"))
    page.get_by_role("button", name="Queue").click()
    expect(page.locator("#chosen")).to_be_visible()
    first = page.locator("#chosen").inner_text()
    page.keyboard.press("j")
    expect(page.locator("#chosen")).not_to_have_text(first)
    picture(page, "queue")
    second = page.locator("#chosen").inner_text()
    page.keyboard.press("y")
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert second in (tmp_path / "mine-examples.jsonl").read_text("utf-8")

    page.get_by_role("button", name="Questions").click()
    asked = page.locator("#items li:has(h2)").inner_text()
    picture(page, "question")
    page.keyboard.press("n")
    expect(page.locator("#items")).not_to_have_text(asked, use_inner_text=True)
    assert (tmp_path / "mine" / "review.jsonl").exists()
    page.get_by_role("button", name="Suggestions").click()
    expect(page.locator("#items")).not_to_contain_text("Reading")
    picture(page, "suggestions")

    page.get_by_role("button", name="Seeds").click()
    page.get_by_label("Seeds").fill("3 sennights => 3 weeks")
    page.get_by_role("button", name="Save and learn").click()
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#toast")).to_have_text("Learned.")
    picture(page, "seeds")
    page.get_by_role("button", name="Text", exact=True).click()
    expect(span(page, "3 sennights").first).to_have_attribute("title", "3 weeks")


def test_pasted_text_right_to_left_in_a_narrow_window(serve, open_page):
    page = open_page(serve("--lang", "he", "--dct", "2024-03-15"))
    page.set_viewport_size({"width": 380, "height": 760})
    picture(page, "empty")
    page.get_by_label("Text", exact=True).fill(
        "הפגישה נערכה אתמול. ניפגש שוב ביום שלישי, ונסיים ב-3 במאי 2024."
    )
    page.get_by_role("button", name="Show its times").click()
    span(page, "אתמול").click()
    expect(page.locator("#facts")).to_contain_text("Thursday 14 March 2024")
    assert page.locator("#words").evaluate("(words) => getComputedStyle(words).direction") == "rtl"
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    picture(page, "narrow")
