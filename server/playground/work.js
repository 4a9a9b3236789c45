// The user's work in this tab: the page with its settings and view, and the version that holds it.
//
// A visit writes only to a version that it began, its draft. It begins another before a change would lose much of the
// text, so the old one stays in the list.

import { setText, source } from "./editor.js";
import { isOwn } from "./labels.js";
import { applySettings, savedSettings } from "./settings.js";
import { ofTab } from "./storage.js";
import { currentView, setView } from "./tabs.js";
import { upgrade } from "./upgrade.js";
import { allLabels, keep, save, stateOf, takeParked } from "./versions.js";

/** @typedef {import("./labels.js").State} State */
/** @typedef {import("./labels.js").Version} Version */

const maxQuietLoss = 80; // characters that one edit may remove from a draft

/** The version in the editor.
 * @type {Version} */
let current = { id: "", revision: 0, time: 0, remark: "", state: { page: "" } };
let isDraft = false;

/** It fires "replace" when the whole state has changed. */
export const work = new EventTarget();

/** @type {() => State} */
export const currentState = () => ({ ...savedSettings(), view: currentView(), page: source.value });

export const currentId = () => current.id;
export const recordedText = () => String(current.state.page);

/** Notes what this tab shows, for a reload. */
export const bookmark = () => ofTab.write("bookmark", { id: current.id, view: currentView() });

/** A change is later than the version that it starts from, whatever the clock says. */
const now = () => Math.max(Date.now(), current.time + 1);

/** @type {(change: Partial<Version>) => void} */
function record(change) {
  const id = isDraft ? current.id : `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  current = { ...current, state: currentState(), ...change, id, revision: current.revision + 1 };
  keep(current);
  if (!isDraft) bookmark();
  isDraft = true;
}

/** Leaves the current version as it is, and reports whether it is one of the user's own. */
function setAside() {
  if (!isOwn(recordedText())) return false;
  record({ state: current.state }); // another tab may have deleted it, or gone on with it
  isDraft = false;
  return true;
}

/** Reports whether it set aside a page of the user's.
 * @type {(edit: import("./edits.js").Edit) => boolean} */
export function recordEdit({ removed, isAnotherPage, excerpt }) {
  const losesMuch = removed > maxQuietLoss || (isAnotherPage && removed > 1);
  const isSetAside = losesMuch && setAside();
  record({ time: now(), remark: `Edited at “${excerpt}”` });
  return isSetAside;
}

/** The text is no newer for it, so a forgotten tab does not pass for the latest work. */
export const recordSettings = () => record({});

/** @type {(state: State) => void} */
function show(state) {
  applySettings(state);
  setView(String(state.view));
  setText(String(state.page ?? ""));
  work.dispatchEvent(new Event("replace"));
}

/** Puts another page in the editor, and reports whether it set aside one of the user's.
 * @type {(state: State, remark: string) => boolean} */
export function replace(state, remark) {
  const isSetAside = setAside() && state.page !== source.value;
  show(state);
  record({ time: now(), remark });
  bookmark();
  save();
  return isSetAside;
}

/** Shows the version that this tab had last, or else the newest, or else a first page.
 * @type {(first: State) => Promise<void>} */
export async function resume(first) {
  source.readOnly = true;
  takeParked();
  const upgraded = await upgrade();
  const marked = ofTab.read("bookmark");
  const labels = await allLabels();
  const label = labels.find(({ id }) => id === (marked?.id ?? upgraded)) ?? labels[0];
  const state = (label && (await stateOf(label.id))) ?? first;
  const { id, time, remark } = label ?? current;
  current = { id, time, remark, revision: 0, state };
  isDraft = false;
  show({ ...state, view: marked?.view ?? state.view });
  bookmark();
  source.readOnly = false;
}
