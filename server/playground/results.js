// Keeps the result in step with the text: asks the service, waits out its absence, and draws only what has changed.

import { byId, html, redraw } from "./dom.js";
import { source } from "./editor.js";
import { identify } from "./identity.js";
import { showCount } from "./messages.js";
import { completed } from "./model.js";
import { setPlaces } from "./places.js";
import { extractQuery, formatted, Outage, post, retryAfter } from "./service.js";
import { settings } from "./settings.js";
import { sayOfService, serviceAnswered } from "./status.js";
import { currentFormat, currentView } from "./tabs.js";
import { isFormatView, viewOf } from "./views.js";

// In milliseconds.
const slowAfter = 1000;
const giveUpAfter = 60_000;

const panel = byId("view");
let pending = new AbortController();
let timer = 0;

/** The last description, with what was asked. Another view of the same page needs no request.
 * @type {{text: string, query: string, page: import("./model.js").Page} | undefined} */
let latest;

/** What the panel was last drawn from. */
let drawn = { view: "", content: "" };

export const latestPage = () => latest?.page;

/** @type {(text: string, signal?: AbortSignal) => Promise<NonNullable<typeof latest>>} */
export async function describe(text, signal) {
  const query = JSON.stringify(settings());
  if (latest?.text === text && latest.query === query) return latest;
  const reply = await post("playground/items", extractQuery(), text, signal);
  return { text, query, page: completed(JSON.parse(reply)) };
}

/** @type {(content: unknown, draw: () => import("./dom.js").Child[]) => void} */
function present(content, draw) {
  const next = { view: currentView(), content: JSON.stringify(content) };
  if (next.view !== drawn.view || next.content !== drawn.content) redraw(panel, draw());
  if (next.view !== drawn.view) panel.scrollTo(0, 0);
  drawn = next;
}

/** @type {(text: string) => void} */
function presentProblem(text) {
  present(text, () => [html("p", { class: "problem", role: "alert" }, text)]);
}

/** @type {(output: string) => void} */
function presentLatest(output) {
  if (!latest) return;
  const { content, draw } = viewOf(currentView(), latest.page, output);
  setPlaces(latest.text, latest.page.places);
  showCount(latest.page.findings.messages);
  present([content, latest.query], draw);
}

/** @type {(signal: AbortSignal) => Promise<void>} */
async function update(signal) {
  const text = source.value;
  const described = await describe(text, signal);
  const needsOutput = isFormatView(currentView()) && !described.page.rejection;
  const output = needsOutput ? await formatted(currentFormat(), text, signal) : "";
  signal.throwIfAborted();
  if (described !== latest) identify(described.page.listing.items);
  latest = described;
  presentLatest(output);
}

/** @type {(cause: string) => void} */
function markStale(cause) {
  if (drawn.view !== currentView()) {
    if (isFormatView(currentView())) present(null, () => []);
    else presentLatest("");
  }
  sayOfService(`${cause} Your text is safe. The result is out of date, and will catch up by itself.`);
}

function cancel() {
  clearTimeout(timer);
  pending.abort();
  if (panel.ariaBusy !== "true") panel.ariaBusy = "true";
}

/** @type {(isRetry: boolean) => Promise<void>} */
async function attempt(isRetry) {
  pending = new AbortController();
  const { signal } = pending;
  if (!isRetry) timer = setTimeout(markStale, slowAfter, "The service is slow to answer.");
  const failure = await update(AbortSignal.any([signal, AbortSignal.timeout(giveUpAfter)])).catch((error) => error);
  if (signal.aborted) return;
  clearTimeout(timer);
  if (failure instanceof Outage) {
    markStale(failure.message);
    timer = setTimeout(attempt, retryAfter, true);
    return;
  }
  if (failure) {
    latest = undefined;
    showCount([]);
    presentProblem(failure.message);
  }
  serviceAnswered();
  panel.ariaBusy = "false";
}

export function refresh() {
  cancel();
  attempt(false);
}

/** Waits for a pause in the typing: a longer one in a long page, where each refresh costs more. */
export function refreshSoon() {
  cancel();
  timer = setTimeout(refresh, Math.min(120 + source.textLength / 2000, 1000));
}
