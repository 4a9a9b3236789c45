// The dialog that lists the recent versions, and opens one.

import { button, byId, counted, html, note, redraw, span } from "./dom.js";
import { source } from "./editor.js";
import { digestOf, listed } from "./labels.js";
import { openPage } from "./sources.js";
import { on, say } from "./status.js";
import { allLabels, deleteAllBut, stateOf, takeParked } from "./versions.js";
import { currentId } from "./work.js";

/** @typedef {import("./labels.js").Label} Label */

/** @type {HTMLDialogElement} */
const dialog = byId("versions");

/** @type {(time: number) => string} */
const dated = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @type {(label: Label) => Promise<void>} */
async function choose({ id, time }) {
  const state = await stateOf(id);
  dialog.close();
  if (state) openPage(state, `the version of ${dated(time)}`);
  else say("That version is no longer stored.");
}

/** @type {(label: Label, isInEditor: boolean) => HTMLElement} */
const entry = (label, isInEditor) =>
  html("li", {}, button({ class: "version", "aria-current": isInEditor }, () => choose(label),
    span("type", label.title),
    span("detail", label.remark),
    span("aside", `${dated(label.time)} · ${counted(label.length, "character")}${isInEditor ? " · open now" : ""}`)));

async function draw() {
  takeParked();
  const inEditor = digestOf(source.value);
  const labels = listed(await allLabels());
  const entries = labels.map((label) => entry(label, label.digest === inEditor));
  const none = note("None yet. Each page that you type, paste or open will be here.");
  redraw(byId("version-list"), [entries.length > 0 ? html("ol", {}, ...entries) : none]);
  byId("delete-versions").hidden = labels.every(({ digest }) => digest === inEditor);
}

async function open() {
  await draw();
  dialog.showModal();
}

async function deleteOthers() {
  if (!confirm("Delete every version but the one in the editor? This cannot be undone.")) return;
  await deleteAllBut(currentId());
  byId("close-versions").focus();
  await draw();
}

export function offerVersions() {
  on(byId("show-versions"), "click", open);
  on(byId("close-versions"), "click", () => dialog.close());
  on(byId("delete-versions"), "click", deleteOthers);
  on(dialog, "click", ({ target }) => target === dialog && dialog.close()); // on the backdrop
}
