// The ways in which a whole page arrives: as an example, a file or a link.

import { byId } from "./dom.js";
import { copy } from "./exports.js";
import { post } from "./service.js";
import { setup } from "./setup.js";
import { pack, unpack } from "./share.js";
import { on, say } from "./status.js";
import { currentState, replace } from "./work.js";

/** @type {HTMLSelectElement} */
const examples = byId("examples");

/** @type {(state: import("./work.js").State, what: string) => void} */
function open(state, what) {
  const canUndo = replace(state);
  say(canUndo ? `Opened ${what}. Undo brings back your page.` : `Opened ${what}.`);
}

/** An example changes no setting but the address, which belongs to the page that it replaces.
 * @type {(option: HTMLOptionElement) => import("./work.js").State} */
const exampleState = ({ value, dataset }) =>
  ({ ...currentState(), base: "", view: dataset.view, page: setup.examples[value] });

export const openFirstExample = () => replace(exampleState(examples.options[1]));

/** Makes the list of examples name the one in the editor, if any.
 * @type {(text: string) => void} */
export function nameExample(text) {
  const name = Object.keys(setup.examples).find((name) => setup.examples[name] === text) ?? "";
  if (examples.value !== name) examples.value = name;
}

/** @type {(file?: File) => Promise<void>} */
async function openFile(file) {
  if (!file) return;
  say(`Opening ${file.name}…`);
  const decoded = JSON.parse(await post("playground/text", {}, file));
  open({ ...currentState(), ...decoded }, file.name);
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
  if (typeof state?.page === "string") open(state, "the link");
  else say("The link is damaged or incomplete, so it was not opened.");
}

async function share() {
  const link = new URL(`#${await pack(currentState())}`, location.href).href;
  if (await copy(link)) return say("The link is copied. It holds the whole page.");
  history.replaceState(null, "", link);
  say("The link is in the address bar. It holds the whole page.");
}

export function offerSources() {
  const pane = byId("input");
  on(examples, "change", () => examples.value && open(exampleState(examples.selectedOptions[0]), "an example"));
  on(byId("open"), "click", () => byId("file").click());
  on(byId("file"), "change", ({ target }) => openFile(target.files[0]).finally(() => (target.value = "")));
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
