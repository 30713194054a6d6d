"""Where the name of an event ends, and which names mean the same event."""

from collections.abc import Collection

from ...lang.locale import ENGLISH
from ..cues.tense import Tenses
from ..cues.text import CuedText

Key = tuple[str, ...]
QUOTES = "\"'«»„「」"
_LONGEST_NOUN, _LONGEST_CLAUSE = 7, 6
_JOINERS = ("-", "/", "'")
_NAME_ENDS = frozenset(("function-word", "determiner", "conjunction", "after-event", "before-event"))
_NAME_PARTS = frozenset(("event", "event-part", "event-date"))


def event_word(text: CuedText, index: int) -> tuple[str, int] | None:
    """The event that the words at this piece stand for, and the piece after them."""
    if cue := text.at(index).get("event"):
        return cue.meaning, index + cue.size
    word, endings = text.word(index), text.locale.cue_meanings.get("event-ending", {})
    for ending in filter(word.endswith, endings):
        return endings[ending] or ending, index + 1
    return None


def key_of(text: CuedText, start: int, end: int) -> Key:
    """What "the date of the operation" and "surgery" have in common."""
    key: list[str] = []
    spare, index = [], start
    while index < end:
        kinds, event = text.at(index), event_word(text, index)
        if key and "event-date" in kinds and "of-this-text" in text.at(index + 1):
            index += 1
        elif key and "of-this-text" in kinds:
            index += kinds["of-this-text"].size
        elif "event-date" in kinds and not (event and event[1] > index + kinds["event-date"].size):
            spare.append(kinds["event-date"].meaning)
            index += kinds["event-date"].size
        elif event and event[1] <= end:
            key.append(event[0])
            index = event[1]
        else:
            if text.word(index)[0].isalnum() and {"determiner", "article", "owner"}.isdisjoint(kinds):
                key.append(text.word(index))
            index += 1
    # "The date" alone names no event, though "the Start Date" and "the onset" do.
    return tuple(key or (spare[:1] if len(spare) > 1 or event_word(text, start) else ()))


class EventNames:
    def __init__(self, tenses: Tenses, given: Collection[tuple[str, ...]]) -> None:
        """`given` has the words of each event that the user has dated."""
        self.text, self.verbs = tenses.text, tenses.verbs
        self.given = given
        self._given_sizes = sorted(set(map(len, given)), reverse=True)

    def name_and_key(self, start: int, end: int) -> tuple[str, Key]:
        text = self.text
        # The event of "after she was discharged" is the discharge.
        for index in range(start, end) if "subject" in text.at(start) else ():
            if event := event_word(text, index):
                return event[0], (event[0],)
        return " ".join(text.pieces.surface(start, end).lower().split()), key_of(text, start, end)

    def is_known(self, start: int, end: int) -> bool:
        """Whether some words surely name an event, and not a place or a thing."""
        text = self.text
        if tuple(text.words(start, end)) in self.given or any(
            event_word(text, index) for index in range(start, end)
        ):
            return True
        return end - start > 1 and (text.holds("event-date", start, end) or "event-part" in text.at(start))

    def size_before(self, end: int) -> int:
        """The length of the known name that ends here, or 0."""
        cue = self.text.before(end).get("event")
        sizes = [size for size in self._given_sizes if tuple(self.text.words(end - size, end)) in self.given]
        return max([*sizes, cue.size if cue else 0])

    def end(self, start: int, limit: int) -> int:
        """The end of the name that starts at this piece. It equals `start` if there is none."""
        text = self.text
        if "subject" in text.at(start):
            return self._clause_end(start, min(limit, start + _LONGEST_CLAUSE))
        ends = (start + size for size in self._given_sizes)
        given_end = next((end for end in ends if tuple(text.words(start, end)) in self.given), 0)
        # The anchor "treatment" is not what "treatment cessation" and "Treatment Plan" name.
        if given_end and not text.is_capitalised(start) and _NAME_PARTS.isdisjoint(text.at(given_end)):
            is_part = "event-part" in text.before(given_end) and not event_word(text, start)
            if not (is_part and "owner" in text.at(given_end)):
                return given_end
        if text.word(start).endswith(tuple(text.locale.cues["gerund-ending"])) and not text.is_capitalised(
            start
        ):
            # "After receiving the notice" names its object too.
            inner = text.skip(start + 1, "determiner", "article")
            if (inner_end := self._noun_end(inner, limit)) > inner and "event-date" not in text.at(inner):
                return inner_end
        end = self._noun_end(start, limit)
        if (relative := text.at(end).get("on-which")) and "event-date" in text.before(end):
            # "The date on which the goods arrive" is named by its clause.
            inner = text.skip(end + relative.size, "determiner")
            return max(self._clause_end(inner, min(limit, inner + _LONGEST_CLAUSE)), end + relative.size)
        owner = text.at(end).get("owner")
        if (
            owner
            and start < end != given_end
            and not {"event-part", "event-date"}.isdisjoint(text.before(end))
        ):
            inner = text.skip(end + owner.size, "determiner", "article", marks=QUOTES)
            if (inner_end := self.end(inner, limit)) > inner:
                end = inner_end
        return max(end, given_end)

    def _clause_end(self, start: int, limit: int) -> int:
        """A clause names its event by its verb and the words that follow that."""
        text, end = self.text, start
        for index in range(start + 1, limit):
            if event := event_word(text, index):
                return event[1]
            if not text.word(index).isalpha() or (end > start and "function-word" in text.at(index)):
                break
            if end == index or self.verbs.kind(index):
                end = index + 1
        return end

    def _noun_end(self, start: int, limit: int) -> int:
        text, index = self.text, start
        # In an English contract, the capitals show how far a defined term runs.
        is_term = text.locale.code == ENGLISH and text.spaced[start].strip().istitle()
        has_event = False
        while index < min(limit, start + _LONGEST_NOUN):
            # The capitals of "the Tenant's death" end with its owner.
            is_term = is_term and not (index > start + 1 and "possessive" in text.at(index - 2))
            is_joined = index > start and self._is_joined(index)
            if not (is_joined or self._goes_on(index, index == start, is_term, has_event)):
                break
            event = event_word(text, index)
            has_event = has_event or bool(event and "event-date" not in text.at(index))
            index = event[1] if event else index + 1
        # A language without spaces does not show where an unknown name ends.
        is_glued = (
            index > start and text.spaced[index - 1][-1:].isalpha() and text.spaced[index][:1].isalpha()
        )
        return start if is_glued and not has_event else index

    def _is_joined(self, index: int) -> bool:
        """As the later pieces of "follow-up" and "cow's" are."""
        text = self.text
        if text.spaced[index][:1].isspace():
            return False
        if text.word(index) in _JOINERS:
            return text.spaced[index + 1][:1].isalnum()
        return text.word(index - 1) in _JOINERS and text.word(index).isalnum()

    def _goes_on(self, index: int, is_first: bool, is_term: bool, has_event: bool) -> bool:
        """Whether a word is still part of a name. After an event's word, only such words as "date" are."""
        text = self.text
        word, kinds, event = text.word(index), text.at(index), event_word(text, index)
        if not word[0].isalnum() or (is_term and not text.is_capitalised(index)):
            return False
        if not is_first and text.starts_line(index) and text.label_end(index):
            return False
        if not (event or "other-event" in kinds or not _NAME_PARTS.isdisjoint(kinds)):
            is_verb = not (is_first or is_term) and self.verbs.kind(index)
            return _NAME_ENDS.isdisjoint(kinds) and not is_verb and (is_term or not has_event)
        return (
            is_first
            or is_term
            or not (self.verbs.kind(index) and event)
            and not (has_event and "other-event" in kinds)
        )
