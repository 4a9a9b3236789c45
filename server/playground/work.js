// The user's work: the page with its settings and view, and the pages that it replaced. None of it may be lost.

import { byId } from "./dom.js";
import { setText, source } from "./editor.js";
import { applySettings, settings } from "./settings.js";
import { setup } from "./setup.js";
import { say } from "./status.js";
import { isAllKept, keep, keepForNewTabs, recall } from "./storage.js";
import { currentView, setView } from "./tabs.js";

/** A state is the settings, with `page` and `view`.
 * @typedef {Record<string, unknown>} State */

const maxUnsaved = 5000; // ms
const maxPast = 20;
// Browsers store about five million characters, and the page in the editor comes first.
const maxStoredPast = 2_000_000;

/** @type {{past: State[], future: State[]}} */
const replaced = { past: [], future: [], ...recall("replaced") };

/** The text as the last replacement left it. */
let placedText = "";
let saving = 0;

/** It fires "replace" when the whole state has changed. */
export const work = new EventTarget();

/** @type {() => State} */
export const currentState = () => ({ ...settings(), view: currentView(), page: source.value });

/** Reports whether the text is as the last replacement left it, so that there is no typing to undo. */
export const isAsPlaced = () => source.value === placedText;

/** @type {(state: State) => boolean} */
const isOwn = ({ page }) => page !== "" && !Object.values(setup.examples).includes(String(page));

/** Returns the most recent of the replaced pages, as far as they can be stored. */
function storable() {
  let room = maxStoredPast;
  /** @type {(states: State[]) => State[]} */
  function newest(states) {
    const fitting = [];
    for (const state of states.toReversed()) {
      room -= String(state.page).length;
      if (room >= 0) fitting.unshift(state);
    }
    return fitting;
  }
  return { past: newest(replaced.past), future: newest(replaced.future) };
}

/** @type {(state: State) => void} */
function place(state) {
  applySettings(state);
  setView(String(state.view));
  setText(String(state.page ?? ""));
  placedText = source.value;
  byId("undo").hidden = replaced.past.length === 0;
  byId("redo").hidden = replaced.future.length === 0;
  keep("replaced", storable());
  work.dispatchEvent(new Event("replace"));
}

/** Puts another page in the editor, and reports whether Undo has one of the user's own to bring back.
 * @type {(state: State) => boolean} */
export function replace(state) {
  const before = currentState();
  replaced.past.push(...replaced.future.splice(0).filter(isOwn));
  if (isOwn(before) && before.page !== state.page) replaced.past.push(before);
  replaced.past = replaced.past.slice(-maxPast);
  place(state);
  return replaced.past.length > 0;
}

/** @type {(from: State[], to: State[]) => void} */
function step(from, to) {
  const state = from.pop();
  if (!state) return;
  to.push(currentState());
  place(state);
}

export const undo = () => step(replaced.past, replaced.future);
export const redo = () => step(replaced.future, replaced.past);

/** Brings back the work of an earlier visit, and reports whether there was any. */
export function resume() {
  const state = recall("state");
  if (state) place(state);
  return Boolean(state);
}

function save() {
  clearTimeout(saving);
  saving = 0;
  if (!keep("state", currentState())) say("The browser cannot store this page, so a reload would lose it.");
}

/** Leaving the page saves it, so this is only for a crash. A long page takes long to store, and waits longer. */
export function saveSoon() {
  saving ||= setTimeout(save, Math.min(source.textLength / 100, maxUnsaved));
}

function saveForLater() {
  save();
  keepForNewTabs("state", currentState());
  keepForNewTabs("replaced", storable());
}

document.addEventListener("visibilitychange", () => document.hidden && saveForLater());
addEventListener("pagehide", saveForLater);
addEventListener("beforeunload", (event) => {
  save();
  if (!isAllKept()) event.preventDefault();
});
