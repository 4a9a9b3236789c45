// The ways in which a whole page arrives: as an example, a file or a link.

import { copy } from "./clipboard.js";
import { byId } from "./dom.js";
import { Outage, post, retryAfter } from "./service.js";
import { setup } from "./setup.js";
import { pack, unpack } from "./share.js";
import { on, say } from "./status.js";
import { currentState, replace, work } from "./work.js";

/** @typedef {import("./labels.js").State} State */

/** @type {HTMLSelectElement} */
const examples = byId("examples");

/** It ends the wait for a file, once another page is opened. */
let opening = new AbortController();

export const whereItWent = "Your earlier page is under Versions.";

/** @type {(state: State, what: string) => void} */
export function openPage(state, what) {
  const isSetAside = replace(state, `Opened from ${what}`);
  say(isSetAside ? `Opened ${what}. ${whereItWent}` : `Opened ${what}.`);
}

/** Another page keeps the settings that say how to read it, and brings those that describe it.
 * @type {(page: State) => State} */
const withSettings = (page) => ({ ...currentState(), base: "", markup: "html", byHand: [], ...page });

/** @type {(option: HTMLOptionElement) => State} */
const exampleState = ({ value, dataset }) => withSettings({ view: dataset.view, page: setup.examples[value] });

export const firstExample = () => exampleState(examples.options[1]);

/** Makes the list of examples name the one in the editor, if any.
 * @type {(text: string) => void} */
export function nameExample(text) {
  const name = Object.keys(setup.examples).find((name) => setup.examples[name] === text) ?? "";
  if (examples.value !== name) examples.value = name;
}

/** The service decodes a file, and goes by its name as the command does. It is asked until it answers.
 * @type {(file?: File) => Promise<void>} */
async function openFile(file) {
  if (!file) return;
  opening.abort();
  opening = new AbortController();
  const { signal } = opening;
  say(`Opening ${file.name}…`);
  const bytes = await file.arrayBuffer(); // in the request, a failure to read would look like an outage
  const form = new FormData();
  form.set("page", new Blob([bytes]), file.name);
  while (true) {
    const reply = await post("playground/text", {}, form, signal).catch((error) => error);
    if (signal.aborted) return;
    if (typeof reply === "string") return openPage(withSettings(JSON.parse(reply)), file.name);
    if (!(reply instanceof Outage)) throw reply;
    say(`${reply.message} ${file.name} will open once it answers.`);
    await new Promise((resolve) => setTimeout(resolve, retryAfter));
  }
}

/** A link leaves the address bar once the work moves on, or a reload would bring back the older page. */
export function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

/** @type {(hash: string) => Promise<void>} */
export async function openLink(hash) {
  const fragment = hash.slice(1);
  if (fragment === "") return;
  const state = await unpack(fragment).catch(() => undefined);
  forgetLink();
  if (typeof state?.page === "string") openPage({ ...state, byHand: [] }, "the link");
  else say("The link is damaged or incomplete, so it was not opened.");
}

async function share() {
  const link = pack(currentState()).then((fragment) => new URL(`#${fragment}`, location.href).href);
  if (await copy(link)) return say("The link is copied. It holds the whole page.");
  history.replaceState(null, "", await link);
  say("The link is in the address bar. It holds the whole page.");
}

export function offerSources() {
  const pane = byId("input");
  on(examples, "change", () => examples.value && openPage(exampleState(examples.selectedOptions[0]), "an example"));
  on(byId("open"), "click", () => byId("file").click());
  on(byId("file"), "change", ({ target }) => openFile(target.files[0]).finally(() => (target.value = "")));
  on(work, "replace", () => opening.abort());
  on(byId("share"), "click", share);
  on(window, "hashchange", () => openLink(location.hash));

  // A file dropped anywhere must be caught, or the browser would open and run it.
  on(window, "dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    pane.classList.add("dropping");
  });
  on(window, "dragleave", () => pane.classList.remove("dropping"));
  on(window, "drop", (event) => {
    pane.classList.remove("dropping");
    if (event.dataTransfer.files.length > 0) event.preventDefault();
    return openFile(event.dataTransfer.files[0]);
  });
}
