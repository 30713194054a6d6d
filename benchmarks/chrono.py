"""chrono, the JavaScript date parser, as a peer. It is installed with npm into a temporary folder."""

import json
import shutil
import subprocess
from functools import cache
from tempfile import TemporaryDirectory

from spacy_tempboot.files.documents import Document

_PACKAGE = "chrono-node@2.10.3"
# For each line of documents, a line with the CPU-seconds and the spans.
# A value is cut to what chrono is sure of.
_PROGRAM = """
const chrono = require("chrono-node");
const two = (number) => String(number).padStart(2, "0");
function value(date) {
  const [year, month, day, hour, minute] =
    ["year", "month", "day", "hour", "minute"].map((unit) => date.get(unit));
  const sure = (unit) => date.isCertain(unit);
  const length = sure("hour") ? 16 : sure("day") || sure("weekday") ? 10 : sure("month") ? 7 : 4;
  return `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}`.slice(0, length);
}
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const documents = JSON.parse(line), before = process.cpuUsage();
  const found = documents.map(([text, day]) => chrono.parse(text, new Date(`${day}T12:00`)));
  const { user, system } = process.cpuUsage(before);
  const spans = found.map((results) => results.map((each) => (
    { start: each.index, end: each.index + each.text.length, label: "TIMEX", value: value(each.start) }
  )));
  console.log(JSON.stringify([(user + system) / 1e6, spans]));
});
"""


def is_available() -> bool:
    return bool(shutil.which("node") and shutil.which("npm"))


@cache
def _process() -> tuple[subprocess.Popen, TemporaryDirectory]:
    folder = TemporaryDirectory()
    subprocess.run(
        ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder.name, _PACKAGE], check=True
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(["node", "-e", _PROGRAM], cwd=folder.name, text=True, **pipes), folder


def tag(documents: list[Document]) -> tuple[float, list[list[dict]]]:
    """The CPU-seconds that parsing took, and each document's spans."""
    process, _ = _process()
    lines = [[document.text, (document.dct or "2020-01-01")[:10]] for document in documents]
    print(json.dumps(lines), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())
