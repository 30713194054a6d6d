"""MUC-4: the texts and answer keys as NIST ships them, or as the JSON of Brendan O'Connor's muc4_proc."""

import json
import re
from collections.abc import Iterable, Iterator

from ...errors import TempbootError
from ..documents import Document
from ..sources import Source

ROLES = ("perpetrator", "victim", "target")
_SLOT_ROLES = {
    "perp_individual_id": "perpetrator",
    "hum_tgt_name": "victim",
    "hum_tgt_description": "victim",
    "phys_tgt_id": "target",
}
_MESSAGE_ID = r"(?:DEV|TST\d)-MUC\d-\d{4}"
_MESSAGE = re.compile(rf"^({_MESSAGE_ID})(?: +\(.*\))?[ \r]*$", re.MULTILINE)
_DATELINE = re.compile(r"\A\s*(?:[^\n]|\n(?!\s*\n)){1,200}? --\s+(?:\[[^\]]*\]\s*)+")
_SLOT = re.compile(r"\d+\.\s+([A-Z ]+: [A-Z]+(?: [A-Z]+)*)(?:\s{2,}|\t)(.*)")
_STRING_OR_COLON = re.compile(r'"((?:\\.|[^"\\])*)"|:')

# A slot's name, the filler's strings, and the strings of the name that it describes, if any.
Fill = tuple[str, list[str], list[str]]


def read_muc(sources: Iterable[Source]) -> list[Document]:
    """The messages of all the text files, each with the fillers that any of the key files gives it."""
    documents: dict[str, Document] = {}
    keys: dict[str, list[list[Fill]]] = {}
    for source in sources:
        if "readme" in source.path.name.lower():
            continue
        with source.record(), source.expecting("muc4"):
            text = source.text()
            if text.lstrip().startswith("%%%") or "MESSAGE: ID" in text:
                for message, fills in (_json_templates if "%%%" in text else _templates)(text):
                    keys.setdefault(message, []).append(fills)
            else:
                for message, body in _messages(text):
                    documents[message] = Document(message, body, source=source.place())
    for message, document in documents.items():
        if message not in keys:
            raise TempbootError(f"{document.source}: {message} is in no key file. Give the folder with both.")
        document.roles = _roles(keys[message])
    return [documents[message] for message in sorted(documents)]


def _messages(text: str) -> Iterator[tuple[str, str]]:
    if text.startswith("{"):
        for record in map(json.loads, filter(str.strip, text.split("\n"))):
            yield record["docid"], record["text"].strip()
        return
    parts = _MESSAGE.split(text)
    for message, body in zip(parts[1::2], parts[2::2]):
        yield message, _DATELINE.sub("", body).strip().replace("[", "(").replace("]", ")")


def _json_templates(text: str) -> Iterator[tuple[str, list[Fill]]]:
    for slots in map(json.loads, filter(str.strip, text.split("%%%"))):
        fills = [
            (slot, value.get("strings") or value["strings_lhs"], value.get("strings_rhs", []))
            for slot, value in slots
            if slot in _SLOT_ROLES and value
        ]
        yield dict(slots)["message_id"], fills


def _templates(text: str) -> list[tuple[str, list[Fill]]]:
    templates: list[tuple[str, list[Fill]]] = []
    slot = ""
    for line in text.splitlines():
        if line.lstrip().startswith(";"):
            continue
        # A line without a slot's name gives another filler of the slot above.
        if named := _SLOT.match(line):
            slot, line = re.sub(r"\W+", "_", named[1].lower()), named[2]
        if named and slot == "message_id":
            templates.append((line.split()[0], []))
        elif slot in _SLOT_ROLES:
            sides: list[list[str]] = [[]]
            for found in _STRING_OR_COLON.finditer(line):
                if found[0] == ":":
                    sides.append([])
                else:
                    sides[-1].append(re.sub(r"\\(.)", r"\1", found[1]).strip())
            templates[-1][1].append((slot, sides[0], sides[1] if sides[1:] else []))
    return templates


def _roles(templates: list[list[Fill]]) -> dict[str, list[list[str]]]:
    roles: dict[str, list[list[str]]] = {role: [] for role in ROLES}
    for fills in templates:
        fillers: list[tuple[str, list[str]]] = []
        for slot, strings, described in fills:
            role = _SLOT_ROLES[slot]
            same = (known for other, known in fillers if other == role and set(known) & set(described))
            if named := next(same, None):
                # A victim's description is another way to name that victim.
                named += strings
            else:
                fillers.append((role, [*described, *strings]))
        for role, strings in fillers:
            distinct = list(dict.fromkeys(filter(None, strings)))
            if distinct and distinct not in roles[role]:
                roles[role].append(distinct)
    return roles
