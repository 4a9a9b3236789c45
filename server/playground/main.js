// Wires the editor, the settings and the views together.

import { byId } from "./dom.js";
import { source } from "./editor.js";
import { copyView, downloadView } from "./exports.js";
import { folds } from "./folds.js";
import { latestPage, refresh, refreshSoon } from "./results.js";
import { changeSetting, onSettingsChange, settings } from "./settings.js";
import { forgetLink, nameExample, offerSources, openFirstExample, openLink } from "./sources.js";
import { on, say } from "./status.js";
import { currentView, onViewChange } from "./tabs.js";
import { offerUndo } from "./undo.js";
import { resume, work } from "./work.js";

/** After any change, what was said or shared before may no longer be true.
 * @type {(update: () => void) => void} */
function changed(update) {
  say("");
  forgetLink();
  nameExample(source.value);
  update();
}

function forgetPage() {
  folds.clear();
  byId("filter").value = "";
  byId("view").scrollTo(0, 0);
}

/** An address that was the old page's own would be wrong for the new one. */
function pasteOver() {
  forgetPage();
  if (settings().base === latestPage()?.summary.canonical) changeSetting("base", "");
}

on(source, "input", () => changed(refreshSoon));
on(source, "paste", () => source.selectionEnd - source.selectionStart === source.textLength && pasteOver());
on(work, "replace", () => {
  forgetPage();
  changed(refresh);
});
on(byId("filter"), "input", () => changed(refresh));
onSettingsChange(() => changed(refreshSoon));
onViewChange(() => changed(refresh));
on(window, "resize", () => currentView() === "graph" && refreshSoon());
on(byId("copy"), "click", copyView);
on(byId("download"), "click", downloadView);
offerSources();
offerUndo();

const link = location.hash;
if (!resume()) openFirstExample();
await openLink(link);
