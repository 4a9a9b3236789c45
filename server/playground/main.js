// Wires the editor, the switches and the views together.

import { byId, html, note } from "./dom.js";
import { numberLines, reveal, source } from "./editor.js";
import { itemGraph } from "./graph.js";
import { itemTree, messageList } from "./items.js";
import { extractQuery, lintQuery, options, post, switches } from "./service.js";
import { pack, unpack } from "./share.js";

/** What each view copies and downloads.
 * @type {Record<string, {format: string, file: string}>} */
const views = {
  items: { format: "tree", file: "items.txt" },
  graph: { format: "dot", file: "items.dot" },
  json: { format: "json", file: "items.json" },
  turtle: { format: "turtle", file: "items.ttl" },
  jsonld: { format: "jsonld", file: "items.jsonld" },
  lint: { format: "text", file: "lint.txt" },
};

/** How each example is best seen.
 * @type {Record<string, Record<string, string>>} */
const examples = {
  product: { view: "items", syntax: "all" },
  loop: { view: "graph" },
  duplicate: { view: "items" },
  ordered: { view: "turtle", mapping: "ordered" },
};

const typingPause = 120; // ms
const maxShown = 500_000; // characters
const panel = byId("view");
let view = "items";
let pending = new AbortController();
let timer = 0;

/** @type {(text: string) => void} */
const say = (text) => (byId("status").textContent = text);

/** @type {(signal?: AbortSignal) => Promise<string>} */
async function viewText(signal) {
  const [path, query] = view === "lint" ? ["lint", lintQuery()] : ["extract", { ...extractQuery(), indent: "true" }];
  return (await post(path, { ...query, format: views[view].format }, source.value, signal)).text();
}

/** @type {(messages: Promise<import("./items.js").Message[]>, signal: AbortSignal) => Promise<Node[]>} */
async function draw(messages, signal) {
  if (view === "lint") return messageList(await messages, reveal);
  if (view !== "items" && view !== "graph") {
    const text = await viewText(signal);
    if (text === "") return [note("No triples.")];
    return [...(text.length > maxShown ? [note("This is only a part. Download has it all.")] : []), html("pre", {}, text.slice(0, maxShown))];
  }
  const listing = await (await post("playground/items", extractQuery(), source.value, signal)).json();
  if (listing.items.length === 0 || (view === "items" && listing.top.length === 0)) {
    return [note(options().syntax === "all" ? "No items." : "No items. Set Syntax to “all” to read JSON-LD and meta tags too.")];
  }
  return (view === "items" ? itemTree : itemGraph)(listing, options().loops === "prune", reveal);
}

/** @type {(messages: import("./items.js").Message[]) => void} */
function showCount(messages) {
  const badge = byId("lint-count");
  badge.hidden = messages.length === 0;
  badge.textContent = messages.length;
  badge.className = messages.some(({ severity }) => severity === "error") ? "error" : "";
}

async function refresh() {
  clearTimeout(timer);
  pending.abort();
  const { signal } = (pending = new AbortController());
  panel.setAttribute("aria-busy", "true");
  numberLines();
  const messages = post("playground/messages", lintQuery(), source.value, signal).then((response) => response.json());
  const counted = messages.then(showCount, () => signal.aborted || showCount([]));
  const nodes = await draw(messages, signal).catch((error) => [html("p", { class: "problem", role: "alert" }, error.message)]);
  await counted;
  if (signal.aborted) return;
  panel.replaceChildren(...nodes);
  panel.setAttribute("aria-busy", "false");
}

function refreshSoon() {
  clearTimeout(timer);
  pending.abort();
  panel.setAttribute("aria-busy", "true");
  timer = setTimeout(refresh, typingPause);
}

/** @type {(name: string) => Promise<void>} */
function show(name) {
  view = name;
  for (const other of Object.keys(views)) {
    const tab = byId(`tab-${other}`);
    tab.setAttribute("aria-selected", String(other === name));
    tab.tabIndex = other === name ? 0 : -1;
  }
  panel.setAttribute("aria-labelledby", `tab-${name}`);
  panel.scrollTo(0, 0);
  return refresh();
}

/** Takes what it can use from a state, which may come from anyone's link.
 * @type {(state: Record<string, unknown>) => Promise<void>} */
function load(state) {
  switches.reset();
  for (const name of Object.keys(options())) {
    const control = /** @type {HTMLInputElement} */ (switches.elements.namedItem(name));
    const before = control.value;
    if (typeof state[name] === "string") control.value = state[name];
    if (control.value !== state[name]) control.value = before;
  }
  source.value = String(state.page ?? "");
  source.setSelectionRange(0, 0);
  source.scrollTo(0, 0);
  return show(Object.keys(views).find((name) => name === state.view) ?? "items");
}

/** @type {(name: string) => Promise<void>} */
async function loadExample(name) {
  panel.setAttribute("aria-busy", "true");
  const page = await (await fetch(`playground/examples/${name}.html`)).text();
  await load({ ...examples[name], page });
}

/** @type {(file?: File) => Promise<void>} */
async function loadFile(file) {
  if (!file) return;
  const page = await (await post("playground/text", {}, file)).text();
  await load({ ...options(), view, page });
  say(`Opened ${file.name}.`);
}

async function loadLink() {
  if (location.hash.length <= 1) return loadExample("product");
  try {
    await load(await unpack(location.hash.slice(1)));
  } catch {
    await loadExample("product");
    say("The link is damaged or incomplete, so this is an example.");
  }
}

/** Listens for an event, and reports a failure in the status line.
 * @type {(target: EventTarget, type: string, action: (event: any) => unknown) => void} */
function on(target, type, action) {
  target.addEventListener(type, async (event) => {
    try {
      await action(event);
    } catch (error) {
      say(`That did not work: ${error instanceof Error ? error.message : error}`);
    }
  });
}

/** The clipboard exists only on https and localhost.
 * @type {(text: string) => Promise<boolean>} */
const copy = async (text) => navigator.clipboard?.writeText(text).then(() => true, () => false) ?? false;

on(source, "input", refreshSoon);
on(switches, "input", refreshSoon);
on(switches, "submit", (event) => event.preventDefault());
on(window, "hashchange", loadLink);

Object.keys(views).forEach((name, i, names) => {
  on(byId(`tab-${name}`), "click", () => show(name));
  on(byId(`tab-${name}`), "keydown", (/** @type {KeyboardEvent} */ event) => {
    const place = { ArrowLeft: i - 1, ArrowRight: (i + 1) % names.length, Home: 0, End: -1 }[event.key];
    const next = place === undefined ? undefined : names.at(place);
    if (!next) return;
    event.preventDefault();
    byId(`tab-${next}`).focus();
    return show(next);
  });
});

on(byId("examples"), "change", ({ target }) => target.value && loadExample(target.value));
on(source, "input", () => (byId("examples").value = ""));
on(byId("open"), "click", () => byId("file").click());
on(byId("file"), "change", ({ target }) => loadFile(target.files[0]).finally(() => (target.value = "")));

// A file dropped anywhere must be caught, or the browser would open and run it.
on(window, "dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("input").classList.add("dropping");
});
on(window, "dragleave", () => byId("input").classList.remove("dropping"));
on(window, "drop", (event) => {
  byId("input").classList.remove("dropping");
  if (event.dataTransfer.files.length > 0) event.preventDefault();
  return loadFile(event.dataTransfer.files[0]);
});

on(byId("copy"), "click", async () => say((await copy(await viewText())) ? "Copied." : "The browser does not allow copying here; use Download."));
on(byId("download"), "click", async () => {
  const url = URL.createObjectURL(new Blob([await viewText()], { type: "application/octet-stream" }));
  html("a", { href: url, download: views[view].file }).click();
  URL.revokeObjectURL(url);
  say(`Saved as ${views[view].file}.`);
});
on(byId("share"), "click", async () => {
  history.replaceState(null, "", `#${await pack({ ...options(), view, page: source.value })}`);
  say((await copy(location.href)) ? "The link is copied. It holds the whole page." : "The link is in the address bar. It holds the whole page.");
});

await loadLink();
