// The Overview's rich results, with the faults that keep markup from being judged at all.

import { button, counted, heading, note, span } from "./dom.js";
import { fold } from "./folds.js";
import { messageEntry } from "./messages.js";
import { reveal } from "./places.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./model.js").Message} Message */
/** @typedef {import("./model.js").Verdict} Verdict */
/** @typedef {import("./model.js").Verdicts} Verdicts */

const maxCauses = 3;

/** @type {(verdict: Verdict) => Child} */
function badge({ qualifies, retired }) {
  if (retired) return span("badge", "Retired");
  return qualifies ? span("badge good", "Qualifies") : span("badge bad", "Does not qualify");
}

/** Says which item a verdict is on, since a page may give one thing twice and get opposite verdicts.
 * @type {(verdict: Verdict) => string} */
function ownerOf({ type, syntax, items, line }) {
  const what = items > 1 ? counted(items, `${type} item`) : type;
  return `${what}${syntax && ` in ${syntax}`}, ${items > 1 ? "from line" : "line"} ${line}`;
}

/** @type {(verdict: Verdict) => HTMLElement} */
function verdictLine(verdict) {
  const { feature, qualifies, place, condition, reasons, recommended } = verdict;
  return button({ class: "verdict", "data-key": `verdict ${place}` }, () => reveal(place),
    badge(verdict), " ", span("type", feature), " ", span("aside", ownerOf(verdict)),
    span("detail", qualifies && condition ? `Only if ${condition}` : ""),
    span("detail", qualifies ? recommended && `Could add: ${recommended}` : reasons));
}

/** @type {(verdicts: Verdicts) => Child} */
function folded({ others = [], otherItems, otherFailing }) {
  const failing = otherFailing > 0 ? ` (${otherFailing.toLocaleString("en")} not qualifying)` : "";
  const label = `More, for ${counted(otherItems, "item")}${failing}`;
  return others.length > 0 && fold("verdicts", [label], () => others.map(verdictLine));
}

/** The first faults are in sight when they may be why the main thing has no verdict.
 * @type {(causes: Message[], leading: Verdict[]) => Child[]} */
function causeList(causes, leading) {
  if (causes.length === 0) return [];
  const label = `${counted(causes.length, "fault")} may hide markup from Google`;
  if (leading.some(({ main }) => main)) return [fold("causes", [label], () => causes.map(messageEntry))];
  const why = leading.length > 0 ? `${label}:` : "None. This may be why:";
  const rest = causes.slice(maxCauses);
  const more = rest.length > 0 && fold("causes", [`${rest.length} more`], () => rest.map(messageEntry));
  return [note(why), ...causes.slice(0, maxCauses).map(messageEntry), more];
}

/** @type {(findings: import("./model.js").Findings, hasItems: boolean) => Child[]} */
export function verdictSection({ verdicts, messages }, hasItems) {
  const top = heading("Rich results", "by Google's published requirements");
  const { leading = [] } = verdicts;
  const causes = messages.filter(({ hides }) => hides);
  if (leading.length > 0 || causes.length > 0) {
    return [top, ...leading.map(verdictLine), folded(verdicts), ...causeList(causes, leading)];
  }
  return hasItems ? [top, note("None. Google's features apply to none of these items.")] : [];
}
