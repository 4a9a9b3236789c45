// The choice of view. A view is named by its tab, or by its format under the Formats tab.

import { byId } from "./dom.js";
import { formatNamed, setup } from "./setup.js";

const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
const toolbars = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".tools")]);
/** @type {HTMLSelectElement} */
const formats = byId("format");
let selected = tabs[0];

/** @type {(tab: HTMLElement) => string} */
const nameOf = (tab) => tab.id.replace("tab-", "");

export const currentFormat = () => selected.dataset.format ?? formats.value;
export const currentView = () => (selected.dataset.format ? nameOf(selected) : formats.value);

/** @type {(view: string) => void} */
export function setView(view) {
  const named = tabs.find((tab) => nameOf(tab) === view);
  const isFormat = !named && formatNamed(view) !== undefined;
  if (isFormat) formats.value = view;
  selected = named ?? (isFormat ? byId("tab-formats") : tabs[0]);
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === selected);
    tab.tabIndex = tab === selected ? 0 : -1;
  }
  for (const toolbar of toolbars) toolbar.hidden = toolbar.dataset.tab !== nameOf(selected);
  byId("mapping").hidden = !formatNamed(formats.value)?.rdf;
  byId("view").setAttribute("aria-labelledby", selected.id);
}

/** @type {(action: () => void) => void} */
export function onViewChange(action) {
  /** @type {(view: string) => void} */
  function choose(view) {
    setView(view);
    action();
  }
  formats.addEventListener("input", () => choose(formats.value));
  tabs.forEach((tab, i) => {
    tab.addEventListener("click", () => choose(nameOf(tab)));
    tab.addEventListener("keydown", (event) => {
      const place = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (place === undefined || event.altKey) return;
      event.preventDefault();
      tabs.at(place)?.focus();
      tabs.at(place)?.click();
    });
  });
}

const withoutTab = setup.formats.filter(({ name }) => !tabs.some((tab) => nameOf(tab) === name));
formats.append(...withoutTab.map(({ name }) => new Option(name)));
