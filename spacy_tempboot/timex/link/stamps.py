"""The stamps of messages in a chat, a log or quoted mail. A message's words count from its stamp."""

from bisect import bisect_left, bisect_right
from itertools import takewhile

from ...text.pieces import BREAK
from ..calendar.moments import Moment
from ..cues.text import CuedText
from ..meanings import NOW, Point
from .expression import SAME_DAY, Expression
from .sorts import clock_of, is_time

_MARKS = "[(>*-=#|<"
_CLOSERS = (["]", ":"], [")", ":"])
_SENTENCE_WORDS = frozenset(("be", "past", "future", "function-word", "planned", "have"))
_RECENT_DAYS = ((("day", 0),), (("day", -1),))
_LONGEST_NAME = 6
_SHORTEST_DATE_IN_DIGITS = 6
_HEADER_PIECES = 60


def mark_stamps(text: CuedText, chains: list[list[Expression]], now: Moment | None) -> bool:
    """True if the text has any."""
    # An agenda or a notice may have one line that looks like these, but a chat has several.
    likely: list[int] = []
    has_heading = False
    for position, chain in enumerate(chains):
        said = chain[-1].meaning
        if not isinstance(said, Point) or not (
            chain[-1].link or said.day or said.numerals or said.hour is not None
        ):
            continue
        date = _dated(chain)
        if not date:
            if (has_heading and _is_chat_time(text, chain)) or _is_recent_stamp(text, chain):
                _mark(chain)
            continue
        timed = any(isinstance(part.meaning, Point) and part.meaning.hour is not None for part in chain)
        start, end = chain[0].start, chain[-1].end
        has_year = date.year is not None or date.short_year is not None or len(date.numerals or ()) == 3
        if not (timed or has_year):
            continue
        first, last = text.line(start, end)
        first = text.skip(first, marks=_MARKS)
        if timed and has_year and _heads_mail(text, first, start, end):
            is_stamp = True
        elif first >= start:
            following = chains[position + 1] if position + 1 < len(chains) else None
            is_alone = text.skip(end, marks=_MARKS + ")]:") >= last
            is_stamp = _opens_log_line(text, chain, timed, has_year) or bool(
                # A date on a line of its own heads the messages of its day.
                is_alone and following and _is_chat_time(text, following)
            )
            if not is_stamp and has_year and _opens_message(text, chain, timed, last):
                is_stamp = (
                    len(chain[0].words[0]) >= _SHORTEST_DATE_IN_DIGITS and text.word(start)[0].isdecimal()
                )
                likely.append(position)
            elif not is_stamp and has_year and _may_head_entry(text, chain, timed, last):
                # A line of a list of dates does not head the lines below it.
                own = [c for c in chains[position : position + 3] if timed or is_alone or c[0].start < last]
                is_stamp = _has_relative_words(own or [chain], now) or (
                    end >= last and text.holds("greeting", end, end + _HEADER_PIECES)
                )
        elif text.word(end) == ":" and "entry" in text.before(start - (text.word(start - 1) in "-,")):
            is_stamp = has_year
        elif 0 < text.label_end(first) < start:
            is_stamp = has_year and _is_header(text, first, last)
        else:
            is_stamp = has_year and (
                _introduces_quote(text, end) or _is_byline(text, first, start, end, last)
            )
            if (
                (timed or text.words(end, end + 2) in _CLOSERS)
                and has_year
                and start - first <= _LONGEST_NAME
                and _follows_name(text, first, start, end, last)
            ):
                likely.append(position)
        if (
            not is_stamp
            and has_year
            and _may_date_record(text, chains[position : position + 2], timed, first)
        ):
            is_stamp = _has_relative_words(chains[position : position + 3], now)
        if is_stamp:
            _mark(chain)
            has_heading = not timed
    for position in likely:
        if len(likely) > 1 or _has_relative_words(chains[position : position + 2], now):
            _mark(chains[position])
    return any(chain[0].is_stamp for chain in chains)


def mark_messages(text: CuedText, chains: list[list[Expression]]) -> None:
    """Give each expression the stamp of its message. A stamp stands in the message before it."""
    # The messages that are open, outermost first, each with the piece at which it ends.
    messages: list[tuple[int, Expression | None]] = [(len(text.spaced), None)]
    for chain in chains:
        first = chain[0]
        while first.start >= messages[-1][0]:
            messages.pop()
        # A stamp's "Yesterday" counts from the day of the export.
        is_recent = first.is_stamp and isinstance(first.meaning, Point) and first.meaning.origin == NOW
        for expression in chain:
            expression.stamp = None if is_recent else messages[-1][1]
        if first.is_stamp:
            end = _message_end(text, chain[-1])
            if len(messages) > 1 and messages[-1][0] == end:
                messages.pop()
            messages.append((end, max(chain, key=lambda part: bool(clock_of(part.meaning)))))


def _has_relative_words(chains: list[list[Expression]], now: Moment | None) -> bool:
    """Whether a word such as "tomorrow" closely follows a date that has come. An agenda has none."""
    date, said = chains[0][-1], _dated(chains[0])
    if now and said and (said.year or 0, said.month or 0, said.day or 0) > now[1:4]:
        return False
    return any(
        isinstance(following.meaning, Point)
        and following.meaning.origin == NOW
        and 0 < following.start - date.end < _HEADER_PIECES
        for following, *_ in takewhile(lambda chain: not _dated(chain), chains[1:])
    )


def _may_head_entry(text: CuedText, chain: list[Expression], timed: bool, last: int) -> bool:
    """A date that opens a line and is no part of a sentence, as in a diary, a letter or a table."""
    end = chain[-1].end
    if text.word(chain[0].start - 1) == ":":
        # It is the value of the field above.
        return False
    if end >= last or text.word(end) in "-:|;" or "\t" in text.spaced[end]:
        return True
    in_digits = (
        len(chain[0].words[0]) >= _SHORTEST_DATE_IN_DIGITS and text.word(chain[0].start)[0].isdecimal()
    )
    return (timed or in_digits) and _SENTENCE_WORDS.isdisjoint(text.at(end))


def _may_date_record(text: CuedText, pair: list[list[Expression]], timed: bool, first: int) -> bool:
    """A note's "Date:" with no time below it, as a notice would have, or a program's stamp within a line."""
    date = pair[0][0]
    if "date-field" in text.exactly(first, text.label_end(first)):
        return not is_time(pair[-1][0].meaning)
    in_digits = len(date.words[0]) >= _SHORTEST_DATE_IN_DIGITS and date.words[0][0].isdecimal()
    has_seconds = any(isinstance(part.meaning, Point) and part.meaning.second is not None for part in pair[0])
    is_near = pair[-1][0].start < text.line(date.start, pair[0][-1].end)[1]
    return timed and (in_digits or has_seconds) and is_near and _SENTENCE_WORDS.isdisjoint(date.lead)


def _is_byline(text: CuedText, first: int, start: int, end: int, last: int) -> bool:
    """As in "Ann commented on 5 June 2023" over a message, and "LONDON, June 5, 2023 (Reuters) -"."""
    if start - first > _LONGEST_NAME + 2:
        return False
    if text.spaced[first].isupper() and len(text.word(first)) > 2 and text.word(start - 1) == ",":
        return "-" in text.words(end, end + _LONGEST_NAME) and text.word(end) in "(-"
    ends_line = text.skip(end, marks=_MARKS + ")]:") >= last or any(map(text.starts_line, range(start, end)))
    return (
        ends_line
        and last < len(text.spaced) - 1
        and text.holds("byline", first, start)
        and not text.holds("lapsed", first, start)
    )


def _mark(chain: list[Expression]) -> None:
    for expression in chain:
        expression.is_stamp = True


def _dated(chain: list[Expression]) -> Point | None:
    """The day and month of a chain that is one date, with or without a time."""
    date = None
    for expression in chain:
        point = expression.meaning
        if not isinstance(point, Point) or expression.link not in (None, SAME_DAY):
            return None
        if (point.numerals or point.month and point.day) and not (point.shift or point.origin or point.mod):
            date = date or point
    return date


def _opens_log_line(text: CuedText, chain: list[Expression], timed: bool, has_year: bool) -> bool:
    """As in "[12/03/24, 09:15] Ann: ..." and "Mar 12 09:15:02 ..."."""
    has_seconds = any(isinstance(part.meaning, Point) and part.meaning.second is not None for part in chain)
    return has_seconds or (text.word(chain[-1].end) == "]" and (timed or has_year))


def _opens_message(text: CuedText, chain: list[Expression], timed: bool, last: int) -> bool:
    """As in "12/03/2024, 09:15 - Ann: ..." and "2024-03-12: ..."."""
    end = chain[-1].end
    if end >= last or any(map(text.starts_line, range(chain[0].start + 1, end))):
        return False
    if timed:
        return (
            ":" in text.words(end, min(end + _LONGEST_NAME + 1, last))
            or text.word(end) in "-|<"
            or text.spaced[end].isupper()
        )
    return text.word(end) == ":" and end + 1 < last


def _is_chat_time(text: CuedText, chain: list[Expression]) -> bool:
    """As in "[09:15] Ann: ..." and "09:15 <ann> ..."."""
    time = chain[0]
    if len(chain) > 1 or not is_time(time.meaning):
        return False
    in_brackets = text.word(time.start - 1) == "[" and text.starts_line(time.start - 1)
    if in_brackets or (text.starts_line(time.start) and text.word(time.end) == "<"):
        return True
    # As in "Ann Lee 9:15 AM" over a message.
    first, last = text.line(time.start, time.end)
    name = range(first, time.start - (text.word(time.start - 1) in "[("))
    return (
        0 < len(name) <= _LONGEST_NAME // 2
        and all(map(text.is_capitalised, name))
        and (text.skip(time.end, marks="])") >= last or text.words(time.end, time.end + 2) in _CLOSERS)
    )


def _is_recent_stamp(text: CuedText, chain: list[Expression]) -> bool:
    """As in "Ann Lee - Yesterday at 9:14 PM" over a message."""
    point, start, end = chain[-1].meaning, chain[0].start, chain[-1].end
    if not (isinstance(point, Point) and point.origin == NOW and point.minute is not None):
        return False
    if point.shift not in _RECENT_DAYS or not text.is_capitalised(start) or end >= len(text.spaced) - 1:
        return False
    first, last = text.line(start, end)
    name = range(first, start - (text.word(start - 1) in "-,"))
    return end >= last and 0 < len(name) <= _LONGEST_NAME // 2 and all(map(text.is_capitalised, name))


def _heads_mail(text: CuedText, first: int, start: int, end: int) -> bool:
    """As in "Forwarded by Ann on 3/5/01 9:15 AM", and in any date and time just above "To:"."""
    following = text.skip(end, marks=_MARKS)
    while following < len(text.spaced) - 1 and text.word(following) == BREAK:
        following += 1
    is_addressed = "addressee" in text.at(following) and text.word(following + 1) == ":"
    return is_addressed or text.holds("forwarded", max(first, start - _HEADER_PIECES // 2), start)


def _is_header(text: CuedText, first: int, last: int) -> bool:
    label = text.exactly(first, text.label_end(first))
    if "sent" not in label and "date-field" not in label:
        return False
    around = range(max(first - _HEADER_PIECES, 1), min(last + _HEADER_PIECES, len(text.spaced)))
    return "sent" in label or any(
        "sender" in text.at(index) and text.word(index + 1) == ":" and not text.word(index + 2)[0].isdecimal()
        for index in around
    )


def _introduces_quote(text: CuedText, end: int) -> bool:
    """As in "On 5 June 2023 at 10:00, Ann <ann@example.org> wrote:"."""
    words = text.words(end, end + _HEADER_PIECES // 2)
    if ":" not in words:
        return False
    colon = end + words.index(":")
    return text.holds("wrote", end, colon) and (text.starts_line(colon + 1) or text.word(colon + 1) == ">")


def _follows_name(text: CuedText, first: int, start: int, end: int, last: int) -> bool:
    """As in "Ann Lee — 03/12/2024 9:15 AM" and "Ann (3/12/24 9:15): ..."."""
    if text.word(start - 1) in "[(" and text.word(end) in "])":
        return end + 1 >= last or text.word(end + 1) == ":"
    return end >= last and not any(text.holds(kind, first, start) for kind in ("function-word", "be"))


def _message_end(text: CuedText, stamp: Expression) -> int:
    """The piece at which a stamp's message ends, if that is quoted inside another."""
    pieces = text.pieces
    quotes = pieces.shown.quotes if pieces.shown else []
    change = bisect_left(quotes, (pieces.ends[stamp.start],))
    depth = quotes[change - 1][1] if change else 0
    if _introduces_quote(text, stamp.end) and change < len(quotes) and quotes[change][1] > depth:
        change, depth = change + 1, depth + 1
    ends = (quotes[later][0] for later in range(change, len(quotes)) if quotes[later][1] < depth)
    return bisect_right(pieces.ends, next(ends, len(pieces.text))) if depth else len(pieces)
