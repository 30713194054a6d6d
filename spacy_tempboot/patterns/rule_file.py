"""Rule files: one rule, class or `off` switch on each line."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from ..errors import TempbootError
from ..text.shapes import BUILT_IN_CLASSES
from .elements import Class, Classes, Phrase, classes_used, meaning_of, phrase_text, walk, with_meaning
from .meaning import check_meaning, is_action
from .rules import ACTIONS, DEFAULT_LABEL, SPAN_ACTIONS, Corrections, Rule, RuleSet, distinct_members
from .syntax import CLASS_NAME, parse_members, parse_pattern

_CODE = re.compile(r'(?:\\.|"(?:\\.|[^"\\])*"|[^#])*')
_BEFORE_MEANING = re.compile(r'(?:\\.|"(?:\\.|[^"\\])*"|(?!=>).)*')
_CLASS_LINE = re.compile(rf"<({CLASS_NAME})>\s*=(.*)")
_RULE_LINE = re.compile(rf"({'|'.join(ACTIONS)})(?::(\S+))?(?:\s+(.*))?", re.IGNORECASE)
_OFF = re.compile(r"off\s+", re.IGNORECASE)
_RULE_ID = re.compile(r"[0-9a-f]{8}", re.IGNORECASE)
_STATISTICS = re.compile(r"# [0-9a-f]{8}( \{.*\})?")
_LINE_WIDTH = 100


def check_label(label: str) -> None:
    if not re.fullmatch(r"[^\s#]+", label):
        raise TempbootError(f'The label "{label}" is empty or has a space or # in it. Rename it.')


def parse_rule(line: str) -> Rule:
    code, comment = _split_comment(line)
    code, meaning = split_meaning(code)
    parts = _RULE_LINE.fullmatch(code)
    if not parts:
        raise TempbootError(f"a rule starts with one of {', '.join(ACTIONS)}, as in: tag {code[:40]}")
    stats = {}
    # A comment is free text, so one that only resembles statistics is no error.
    with suppress(ValueError):
        stats = json.loads(comment[comment.index("{") :])
    if not isinstance(stats.get("precision", 1), int | float):
        raise TempbootError("precision must be a number")
    rule = Rule(parse_pattern(parts[3] or ""), parts[1].lower(), parts[2] or DEFAULT_LABEL, stats, meaning)
    if meaning and rule.action not in SPAN_ACTIONS:
        raise TempbootError(f"a {rule.action} rule gives no span, so it cannot have a meaning")
    check_meaning(meaning, rule.pattern.infix)
    return rule


def split_meaning(code: str) -> tuple[str, str]:
    """What stands before and after `=>`."""
    if "=>" not in code:
        return code, ""
    end = _BEFORE_MEANING.match(code).end()  # type: ignore[union-attr]
    meaning = " ".join(code[end + 2 :].split())
    if end < len(code) and not meaning:
        raise TempbootError("the meaning after => is missing")
    return code[:end].rstrip(), meaning


def _parse_class(text: str) -> tuple[Phrase, ...]:
    text, meaning = split_meaning(text)
    members = parse_members(text) if text.strip() or meaning else ()
    if not meaning:
        return members
    # An action leaves out the slots that a member lacks, so members of unlike shapes can share one.
    for member in () if is_action(meaning) else members:
        check_meaning(meaning, member)
    return tuple(with_meaning(member, meaning) for member in members)


def parse_rule_file(text: str, source: str, known_classes: Classes | None = None) -> Corrections:
    """Everything that a file says. With `known_classes`, a class that is not defined is an error."""
    rules: list[Rule] = []
    disabled: list[str] = []
    added: dict[str, list[Phrase]] = {}
    removed: dict[str, list[Phrase]] = {}
    uses: list[tuple[int, str | None, Phrase]] = []
    lines = split_lines(text)
    for number, line in enumerate(lines, 1):
        line = line.strip()
        off = _OFF.match(line)
        line = line[off.end() :] if off else line
        code = _split_comment(line)[0]
        try:
            if definition := _CLASS_LINE.fullmatch(code):
                name, members = definition[1].lower(), _parse_class(definition[2])
                if name in BUILT_IN_CLASSES:
                    raise TempbootError(f"<{name}> is built in; choose another name")
                (removed if off else added).setdefault(name, []).extend(members)
                if not off and name in removed:
                    removed[name] = [member for member in removed[name] if member not in members]
                uses.extend((number, name, member) for member in members if not off)
            elif off:
                disabled.append(code.lower() if _RULE_ID.fullmatch(code) else parse_rule(line).id)
            elif code:
                rules.append(parse_rule(line))
                if disabled:
                    disabled = [rule_id for rule_id in disabled if rule_id != rules[-1].id]
                uses.append((number, None, rules[-1].pattern.elements))
        except TempbootError as error:
            raise TempbootError(f"{source}, line {number}: {error}") from None
    stated = Corrections(tuple(rules), tuple(disabled), _frozen(added), _frozen(removed), lines)
    if known_classes is not None:
        _check_classes(uses, RuleSet((), known_classes, stated).corrected_classes(), source)
    return stated


def split_lines(text: str) -> tuple[str, ...]:
    return tuple(re.split(r"\r\n?|\n", text.rstrip())) if text.strip() else ()


def remark_of(line: str) -> str:
    """The comment on a line, unless it is the id and statistics that `rule_lines` put there."""
    comment = _split_comment(line)[1].strip()
    return "" if _STATISTICS.fullmatch(comment) else comment


def _frozen(classes: dict[str, list[Phrase]]) -> Classes:
    return {name: distinct_members(members) for name, members in classes.items()}


def _check_classes(uses: list[tuple[int, str | None, Phrase]], classes: Classes, source: str) -> None:
    reachable: dict[str, set[str]] = {}
    for number, owner, phrase in uses:
        for used in (element for element in walk(phrase) if isinstance(element, Class)):
            if used.name not in classes and used.name not in BUILT_IN_CLASSES:
                raise TempbootError(f"{source}, line {number}: there is no class {used}")
            if owner and used.name not in reachable:
                reachable[used.name] = classes_used((used,), classes)
            if owner and owner in reachable[used.name]:
                raise TempbootError(f"{source}, line {number}: <{owner}> may not contain itself")


def _split_comment(line: str) -> tuple[str, str]:
    if "#" not in line:
        return line.strip(), ""
    end = _CODE.match(line).end()  # type: ignore[union-attr]
    return line[:end].strip(), line[end:]


def rule_lines(rules: Iterable[Rule]) -> Iterator[str]:
    for rule in rules:
        stats = json.dumps(dict(rule.stats), ensure_ascii=False, sort_keys=True) if rule.stats else ""
        yield f"{rule!s:<59} # {rule.id} {stats}".rstrip()


def class_lines(classes: Classes) -> Iterator[str]:
    for name in sorted(classes):
        if not classes[name]:
            yield f"<{name}> ="
        for meaning, members in groupby(classes[name], meaning_of):
            ending = f" => {meaning}" if meaning else ""
            row: list[str] = []
            for member in map(phrase_text, members):
                if row and len(" | ".join([name, *row, member])) > _LINE_WIDTH:
                    yield f"<{name}> = {' | '.join(row)}{ending}"
                    row = []
                row.append(member)
            yield f"<{name}> = {' | '.join(row)}{ending}"


def correction_lines(corrections: Corrections, known: Iterable[Rule] = ()) -> Iterator[str]:
    """A rule that is off is spelt out if it is among `known`, and otherwise given by its id."""
    spelt = {rule.id: str(rule) for rule in known}
    yield from class_lines(corrections.added_members)
    yield from (f"off {line}" for line in class_lines(corrections.removed_members))
    yield from rule_lines(corrections.rules)
    yield from (f"off {spelt.get(rule_id, rule_id)}" for rule_id in corrections.disabled)
