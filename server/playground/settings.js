// The options on the screen. Each control's first choice is its default.

import { byId } from "./dom.js";
import { setup } from "./setup.js";

/** @type {HTMLFormElement} */
const form = byId("settings");
const toggle = byId("options");
const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.elements]);

/** @type {(control: HTMLInputElement | HTMLSelectElement) => string} */
const defaultOf = (control) => (control instanceof HTMLSelectElement ? control.options[0].value : "");

/** @type {() => Record<string, string>} */
export const settings = () => Object.fromEntries(controls.map(({ name, value }) => [name, value.trim()]));

/** Takes what it can use from a state, which may come from anyone's link.
 * @type {(state: Record<string, unknown>) => void} */
export function applySettings(state) {
  for (const control of controls) {
    const wanted = state[control.name];
    control.value = typeof wanted === "string" ? wanted : "";
    if (control.value !== wanted) control.value = defaultOf(control);
  }
  markChanged();
}

/** Changes one setting, as the user would.
 * @type {(name: string, value: string) => void} */
export function changeSetting(name, value) {
  applySettings({ ...settings(), [name]: value });
  controls.find((control) => control.name === name)?.dispatchEvent(new Event("input"));
}

/** @type {(action: () => void) => void} */
export const onSettingsChange = (action) => controls.forEach((control) => control.addEventListener("input", action));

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
}
onSettingsChange(markChanged);
form.addEventListener("submit", (event) => event.preventDefault());
toggle.addEventListener("click", () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));
