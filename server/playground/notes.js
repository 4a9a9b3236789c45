// The notes that several views share.

import { button, byId, counted, note } from "./dom.js";
import { changeSetting, settings } from "./settings.js";

export const onlyPart = () => note("This is only a part. Download has it all.");

export function noItems() {
  const { syntax } = settings();
  if (syntax === "all") {
    return note("No items. If a script adds them, paste the page as the browser's inspector shows it.");
  }
  return note(`No items. Syntax is set to “${syntax}”. `, offer("Read every syntax", "syntax", "all"));
}

/** @type {(url: string) => string} */
const siteOf = (url) => (URL.canParse(url) ? new URL(url).hostname.replace(/^www\./, "") : "");

/** Says so if the address may be left over from another page.
 * @type {(base: string, canonical: string) => HTMLElement | false} */
const otherSiteNote = (base, canonical) =>
  canonical !== "" && siteOf(base) !== siteOf(canonical) &&
  note(`Page address is on ${siteOf(base)}, but the page says that it is on ${siteOf(canonical)}. `,
    offer("Use its canonical URL", "base", canonical));

/** Says what it costs that the page has no address, if it costs anything, or that its address looks wrong.
 * @type {(summary: import("./model.js").Summary, cost?: string) => HTMLElement | false} */
export function addressNote({ relative, canonical }, cost) {
  const { base } = settings();
  if (base !== "") return otherSiteNote(base, canonical);
  if (relative === 0 && !cost) return false;
  const effect = cost ?? `${counted(relative, "relative URL")} cannot be resolved`;
  const remedy = canonical ? offer("Use its canonical URL", "base", canonical) : "Fill in Page address.";
  return note(`The page has no address, so ${effect}. `, remedy);
}

/** @type {(label: string, setting: string, value: string) => HTMLElement} */
function offer(label, setting, value) {
  function accept() {
    byId("view").focus(); // the button is about to go
    changeSetting(setting, value);
  }
  return button({ class: "link", title: value }, accept, label);
}
