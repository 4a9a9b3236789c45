// The options on the screen. Each control's first choice is its default.

import { byId } from "./dom.js";
import { setup } from "./setup.js";

/** @type {HTMLFormElement} */
const form = byId("settings");
const toggle = byId("options");
const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.elements]);

/** The settings that describe one page, where the others say how to read any. */
const ofPage = ["base", "markup"];
/** The names of the settings that the user has set. */
let byHand = new Set();

/** @type {(control: HTMLInputElement | HTMLSelectElement) => string} */
const defaultOf = (control) => (control instanceof HTMLSelectElement ? control.options[0].value : "");

/** @type {() => Record<string, string>} */
export const settings = () => Object.fromEntries(controls.map(({ name, value }) => [name, value.trim()]));

/** @type {() => Record<string, unknown>} */
export const savedSettings = () => ({ ...settings(), byHand: [...byHand] });

/** Takes what it can use from a state, which may come from anyone's link.
 * @type {(state: Record<string, unknown>) => void} */
export function applySettings(state) {
  for (const control of controls) {
    const wanted = state[control.name];
    control.value = typeof wanted === "string" ? wanted : "";
    if (control.value !== wanted) control.value = defaultOf(control);
  }
  byHand = new Set(Array.isArray(state.byHand) ? state.byHand : []);
  markChanged();
}

/** Changes a setting to what the page suggests.
 * @type {(name: string, value: string) => void} */
export function changeSetting(name, value) {
  byHand.delete(name);
  applySettings({ ...savedSettings(), [name]: value });
  form.dispatchEvent(new Event("setting"));
}

/** Resets the settings that came with a page, since they would be wrong for the next. What the user set by hand may
 * be meant for the next, unless it is the old page's own address.
 * @type {(canonical?: string) => void} */
export function dropPageSettings(canonical) {
  const state = savedSettings();
  for (const name of ofPage) {
    if (!byHand.has(name) || state[name] === canonical) delete state[name];
  }
  applySettings(state);
}

/** @type {(action: () => void) => void} */
export const onSettingsChange = (action) => form.addEventListener("setting", action);

/** Returns the name that the screen gives to a parameter of the service.
 * @type {(name: string) => string | undefined} */
export const labelOf = (name) =>
  controls.find((control) => control.name === name)?.labels?.[0].firstChild?.textContent?.trim();

/** A setting that is not the default stands out, even while a narrow screen folds the form away. */
function markChanged() {
  for (const control of controls) control.classList.toggle("changed", control.value !== defaultOf(control));
  const count = form.querySelectorAll(".changed").length;
  toggle.textContent = count > 0 ? `Options (${count} set)` : "Options";
  toggle.classList.toggle("changed", count > 0);
}

for (const control of controls) {
  const choices = setup.choices[control.name] ?? [];
  const offered = control.firstElementChild?.textContent;
  control.append(...choices.filter((choice) => choice !== offered).map((choice) => new Option(choice)));
  control.addEventListener("input", () => {
    byHand.add(control.name);
    form.dispatchEvent(new Event("setting"));
  });
}
onSettingsChange(markChanged);
form.addEventListener("submit", (event) => event.preventDefault());
toggle.addEventListener("click", () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));
