
"use strict";
// This only draws what the server sends. Users' text goes into text nodes, and never into markup.
const token = new URLSearchParams(location.search).get("token");
const $ = (id) => document.getElementById(id);
const state = { settings: {}, dates: {}, document: null, view: null, chosen: null, tab: "text", queue: "spans", items: [], item: 0, seeds: "" };
const context = () => ({ settings: state.settings, dates: state.dates });

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}
const faint = (...children) => make("small", {}, ...children);
const isolated = (text) => make("bdi", {}, text);
const button = (label, action, className = "") => make("button", { type: "button", className, onclick: attempt(action) }, label);
const quoted = ([before, words, after], level = "") => make("div", { dir: "auto" }, before, make("mark", { className: level }, words), after);
const percent = (share) => `${Math.round(100 * share)}%`;
const mark = (elements, current) => elements.forEach((each) => each.setAttribute("aria-current", current(each)));

async function request(path, body, method = body ? "POST" : "GET") {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const response = await fetch(`/page/${path}`, { method, headers, body: body && JSON.stringify(body) })
    .catch(() => { throw new Error("The server does not answer. Is `tempboot serve` still running?"); });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail || response.statusText);
  return response;
}
const call = async (...given) => (await request(...given)).json();

// Of several answers for one part of the page, only that of the latest request is drawn.
const turns = {};
async function latest(part, answer) {
  const turn = (turns[part] = (turns[part] || 0) + 1);
  const result = await answer;
  return turn === turns[part] ? result : new Promise(() => {});
}

let toastTimer;
function toast(...children) {
  $("toast").replaceChildren(...children);
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 10000);
}
function attempt(action) {
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    try { await action(event); } catch (error) { toast(error.message); }
  };
}

// ---- The text
async function listDocuments(more = false) {
  const query = new URLSearchParams({ query: $("search").value, offset: more ? $("documents").children.length : 0 });
  const { total, documents } = await latest("list", call(`documents?${query}`));
  const rows = documents.map(({ number, id, title }) => {
    const row = button([isolated(id), make("bdi", { className: "faint" }, title)], () => show(number));
    row.dataset.number = number;
    return make("li", {}, row);
  });
  $("documents")[more ? "append" : "replaceChildren"](...rows);
  $("total").textContent = `${total.toLocaleString("en")} document${total === 1 ? "" : "s"} ·`;
  $("more").hidden = $("documents").children.length >= total;
  markDocument();
  return total;
}
const markDocument = () => mark($("documents").querySelectorAll("button"), (row) => Number(row.dataset.number) === state.document);

async function show(number, start = 0) {
  const view = await latest("view", call("view", { ...context(), document: number, start }));
  Object.assign(state, { document: number, view });
  if (state.tab === "text") closeInspector();
  markDocument();
  $("paste").hidden = true;
  $("sheet").hidden = false;
  $("title").textContent = view.id;
  const turn = (label, page) => page in view.pages && button(label, () => show(number, view.pages[page]), "link");
  $("pages").replaceChildren(view.pages.length < 2 ? "" :
    faint(turn("‹ back", view.page - 1), ` part ${view.page + 1} of ${view.pages.length} `, turn("next ›", view.page + 1)));
  $("words").replaceChildren(...view.segments.map(({ start, text, span }) => {
    const shown = view.spans[span];
    const element = shown ? make("mark", { className: shown.level, tabIndex: 0, role: "button", title: shown.words }, text) : make("span", {}, text);
    Object.assign(element.dataset, { start }, shown && { span });
    return element;
  }));
  $("timeline-card").hidden = !view.timeline.length;
  $("timeline").replaceChildren(...view.timeline.map(({ span, gap, later }) => {
    const shown = view.spans[span];
    const row = make("li", { className: shown.level }, faint(later), button([shown.words, faint(isolated(shown.text))], () => chooseSpan(span)));
    row.style.setProperty("--gap", gap);
    return row;
  }));
  $("settings").elements.dct.value = view.dct;
  $("context-summary").textContent = view.dct || "no date is known";
  $("anchors").replaceChildren(...Object.entries(view.anchors).map(([name, date]) => {
    const input = make("input", { value: date, placeholder: "from the text" });
    input.dataset.event = name;
    return make("label", {}, "Date of “", isolated(name), "”", input);
  }));
}
const refresh = () => state.view && show(state.document, state.view.pages[state.view.page]);

async function changeSettings() {
  const fields = $("settings").elements, earlier = structuredClone(context());
  for (const name in state.settings) state.settings[name] = fields[name].value.trim() || null;
  const anchors = Object.fromEntries([...$("anchors").querySelectorAll("input")].map((input) => [input.dataset.event, input.value.trim()]));
  state.dates[state.document] = { dct: fields.dct.value.trim(), anchors };
  try { await refresh(); } catch (error) { Object.assign(state, earlier); throw error; }
}

function chooseSpan(number) {
  const element = $("words").querySelector(`[data-span="${number}"]`);
  inspect({ ...state.view.spans[number], document: state.document });
  mark([element], () => true);
  element.scrollIntoView({ block: "nearest" });
}

// The server counts code points, where a string here counts UTF-16 units.
function offsetOf(node, offset) {
  const range = new Range();
  range.setStart($("words"), 0);
  range.setEnd(node, offset);
  return state.view.segments[0].start + [...range.toString()].length;
}
function chooseSelection() {
  const selection = getSelection(), range = selection.rangeCount && selection.getRangeAt(0);
  if (!range || !range.toString().trim() || !$("words").contains(range.commonAncestorContainer)) return false;
  const [start, end] = [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  inspect({ document: state.document, start, end, text: range.toString() });
  return true;
}

// ---- One span, and its fix
function closeInspector() {
  state.chosen = null;
  turns.preview += 1;
  $("inspector").hidden = true;
  mark($("words").querySelectorAll("mark[aria-current]"), () => false);
}

function inspect(span) {
  closeInspector();
  state.chosen = span;
  $(`${state.tab}-slot`).append($("inspector"));
  $("inspector").hidden = false;
  $("inspector").parentElement.closest("aside").scrollTop = 0;
  $("chosen").textContent = span.text;
  $("right").value = "";
  $("preview").replaceChildren();
  if (!span.details) return $("facts").replaceChildren(faint("Say what these words mean."));
  const rivals = span.rivals.map(({ right, words, share }) =>
    button([make("span", {}, words), faint(share === null ? "" : share < 0.005 ? "<1%" : percent(share))], () => preview(right), "rival"));
  $("facts").replaceChildren(make("div", {},
    make("p", { className: "value" }, span.words),
    make("mark", { className: span.level }, `${span.level}, ${percent(span.confidence)}`),
    make("dl", {}, Object.entries(span.details).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, isolated(String(value)))])),
    span.why.length > 0 && [make("h3", {}, "Why"), make("ul", {}, span.why.map((sentence) => make("li", {}, sentence)))],
    rivals.length > 0 && [make("h3", {}, "Or is it"), ...rivals]));
}

async function preview(right) {
  const { document, start, end } = state.chosen, fix = { ...context(), document, start, end, right };
  $("right").value = right;
  $("preview").replaceChildren(make("p", { className: "faint" }, "Looking for a rule…"));
  const found = await latest("preview", call("fix", fix).catch((error) => error));
  if (found instanceof Error) return $("preview").replaceChildren(make("p", { className: "bad" }, found.message));
  const reading = ({ before, after }) => faint(isolated(before), " → ", isolated(after));
  const saving = button("Save", () => save(fix, found.lines, saving), "primary");
  $("preview").replaceChildren(make("div", {}, found.lines.length ? [
    make("h3", {}, "The rule"), make("pre", {}, found.lines.join("\n")), reading(found),
    make("h3", {}, `Changes: ${found.count} in ${found.read.toLocaleString("en")} document${found.read === 1 ? "" : "s"}`),
    make("ul", { className: "changes" }, found.changes.map((change) => make("li", {}, make("div", { dir: "auto" }, change.quotation), reading(change)))),
  ] : make("p", {}, "That is right already. Saving keeps it as an example."), saving));
  saving.focus();
}

async function save(fix, lines, pressed) {
  if (pressed) pressed.disabled = true;
  const { key } = await call("fix", { ...fix, lines }).finally(() => pressed && (pressed.disabled = false));
  await redraw();
  toast("Saved.", button("Undo", () => undo(key)));
}
async function undo(key) {
  await call(`fixes/${key}`, undefined, "DELETE");
  await redraw();
  toast("Undone.");
}

async function listFixes() {
  const fixes = await call("fixes");
  $("fix-list").replaceChildren(...fixes.map(({ key, text, right, lines, holds }) => make("li", {},
    make("div", { className: "bar" }, make("div", { dir: "auto" }, text), button("Undo", () => undo(key))),
    faint("is ", isolated(right)), !holds && make("b", { className: "bad" }, " It no longer holds."), lines && make("pre", {}, lines))));
  if (!fixes.length) $("fix-list").append(make("li", { className: "faint" }, "None yet. Click a span in the text to make one."));
}

// ---- The queue
const KEYS = {
  spans: "j and k move · y is right · n is no time · e types what is right · Enter saves · o opens the document",
  question: "y is yes · n is no · s skips · e types a meaning",
  suggestions: "j and k move · e types a meaning · Enter adds it to the seeds",
};
const typed = (placeholder, value, action) => make("form", { onsubmit: attempt((event) => action(event.target.elements[0].value.trim())) },
  make("input", { placeholder, ariaLabel: placeholder, value, required: true }), make("button", {}, "Add"));

const ROWS = {
  spans: (span) => [quoted(span.quotation, span.level), faint(`${span.words} · ${percent(span.confidence)}`)],
  question: (question) => [make("h2", {}, question.text),
    ...question.examples.map(({ quotation, value }) => make("div", {}, quoted(quotation), faint(value))),
    question.lines && [faint(question.effect), make("pre", {}, question.lines)],
    make("p", {}, ["yes", "no", "skip"].map((reply) => button(reply, () => answer(reply)))), typed("a meaning in English", "", answer)].flat(),
  suggestions: ({ phrase, meaning, count, example }) => [make("b", { dir: "auto" }, phrase), faint(` seen ${count} times`),
    make("div", { dir: "auto", className: "faint" }, example), typed("its meaning in English", meaning, (given) => addSeed(phrase, given))],
};

async function showQueue(name = state.queue) {
  if (name !== state.queue) state.item = 0;
  Object.assign(state, { queue: name, items: [] });
  closeInspector();
  mark(document.querySelectorAll("[data-queue]"), (each) => each.dataset.queue === name);
  $("keys").textContent = KEYS[name];
  $("items").replaceChildren(make("li", { className: "faint" }, "Reading the text…"));
  state.items = [await latest("queue", call(`queue/${name}`, name === "spans" ? context() : undefined)) || []].flat();
  $("items").replaceChildren(...state.items.map((item, number) => make("li", { onclick: () => number !== state.item && move(number) }, ROWS[name](item))));
  if (!state.items.length) $("items").append(make("li", { className: "faint" }, "Nothing is waiting here."));
  else move(state.item);
}
function move(number) {
  state.item = Math.max(0, Math.min(number, state.items.length - 1));
  const rows = [...$("items").children];
  if (state.queue !== "question") mark(rows, (row) => row === rows[state.item]);
  rows[state.item].scrollIntoView({ block: "nearest" });
  if (state.queue === "spans" && state.tab === "queue") inspect(state.items[state.item]);
}
async function answer(reply) {
  await call("queue/question", { key: state.items[0].key, reply });
  await showQueue();
}
async function addSeed(phrase, meaning) {
  const { seeds } = await call("seeds");
  await call("seeds", { seeds: `${seeds.trimEnd()}\n${phrase} => ${meaning}\n`.trimStart(), based_on: seeds, learn: false });
  document.activeElement.blur();
  move(state.item + 1);
  toast("Added to the seeds.", button("Learn them", () => openTab("seeds")));
}

async function queueKey(key) {
  const item = state.items[state.item], steps = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };
  if (key in steps) return move(state.item + steps[key]);
  if (key === "e") return (state.queue === "spans" ? (state.chosen || inspect(item), $("right")) : $("items").children[state.item].querySelector("input")).focus();
  const reply = { y: "yes", n: "no", s: "skip" }[key];
  if (state.queue === "question" && reply) return answer(reply);
  if (state.queue !== "spans") return;
  const { document, start, end, confirm } = item;
  if (key === "n") { inspect(item); await preview("none"); }
  if (key === "y" && confirm) await save({ ...context(), document, start, end, right: confirm }, []);
  if (key === "o") {
    await openTab("text");
    await show(document, start);
    chooseSpan(state.view.spans.findIndex((span) => span.start === start));
  }
}

// ---- Seeds
async function showSeeds() {
  const { seeds, file, running, failed, log } = await call("seeds");
  if ($("seed-text").value === state.seeds) $("seed-text").value = state.seeds = seeds;
  const hasEnded = $("learn").disabled && !running;
  $("seed-file").textContent = file;
  $("learn").disabled = running;
  $("progress").hidden = !running;
  Object.assign($("log"), { hidden: !log.length, textContent: log.join("\n") });
  if (running) setTimeout(attempt(showSeeds), 500);
  if (hasEnded) toast(failed ? "Learning failed, and the model is as it was." : "Learned.");
  if (hasEnded && state.tab !== "seeds") await redraw();
}
async function learn() {
  const seeds = $("seed-text").value;
  await call("seeds", { seeds, based_on: state.seeds, afresh: $("afresh").checked });
  state.seeds = seeds;
  $("learn").disabled = true;
  await showSeeds();
}

// ---- The whole page
const redraw = () => ({ text: refresh, queue: showQueue, fixes: listFixes, seeds: showSeeds })[state.tab]();
function openTab(name) {
  state.tab = name;
  closeInspector();
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== name;
  mark(document.querySelectorAll("[data-tab]"), (each) => each.dataset.tab === name);
  return redraw();
}
async function download(pressed) {
  pressed.disabled = true;
  try {
    const href = URL.createObjectURL(await (await request(`download/${pressed.dataset.download}`, context())).blob());
    make("a", { href, download: `times.${pressed.dataset.download}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } finally { pressed.disabled = false; }
}

for (const each of document.querySelectorAll("[data-tab]")) each.onclick = attempt(() => openTab(each.dataset.tab));
for (const each of document.querySelectorAll("[data-queue]")) each.onclick = attempt(() => showQueue(each.dataset.queue));
for (const each of document.querySelectorAll("[data-download]")) each.onclick = attempt(() => download(each));
$("search").oninput = attempt(() => listDocuments());
$("more").onclick = attempt(() => listDocuments(true));
$("paste-open").onclick = () => { $("paste").hidden = false; $("pasted").focus(); };
$("paste").onsubmit = attempt(async () => {
  await show(await call("documents", { text: $("pasted").value }));
  $("pasted").value = "";
  await listDocuments();
});
$("settings").onchange = $("settings").onsubmit = attempt(changeSettings);
$("words").onpointerup = ({ target }) => chooseSelection() || (target.dataset.span && chooseSpan(target.dataset.span));
$("words").onkeydown = ({ key, target }) => { if (key === "Enter" && target.dataset.span) chooseSpan(target.dataset.span); };
// A finger makes its selection after it has lifted.
let selectionTimer;
document.onselectionchange = () => {
  clearTimeout(selectionTimer);
  if (matchMedia("(pointer: coarse)").matches) selectionTimer = setTimeout(chooseSelection, 500);
};
$("close").onclick = closeInspector;
$("correct").onsubmit = attempt(() => preview($("right").value));
$("not-a-time").onclick = attempt(() => preview("none"));
$("seed-form").onsubmit = attempt(learn);
document.onkeydown = attempt((event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "Escape") return isTyping ? event.target.blur() : closeInspector();
  const isPlain = !(isTyping || event.ctrlKey || event.metaKey || event.altKey);
  if (state.tab !== "queue" || !isPlain || !state.items.length || !/^([jkeynso]|Arrow(Up|Down))$/.test(event.key)) return;
  event.preventDefault();
  return queueKey(event.key);
});

attempt(async () => {
  const [{ model, lang, settings }, total] = await Promise.all([call("state"), listDocuments(), openTab("text")]);
  $("model").textContent = `${model} · ${lang}`;
  $("words").lang = lang;
  state.settings = settings;
  for (const name in settings) $("settings").elements[name].value = settings[name] ?? "";
  if (total) await show(0);
  else $("paste").hidden = false;
})();
