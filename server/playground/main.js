// Wires the editor, the settings and the views together.

import { byId } from "./dom.js";
import { source } from "./editor.js";
import { onEdit } from "./edits.js";
import { copyView, downloadView } from "./exports.js";
import { folds } from "./folds.js";
import { latestPage, refresh, refreshSoon } from "./results.js";
import { dropPageSettings, onSettingsChange } from "./settings.js";
import { firstExample, forgetLink, nameExample, offerSources, openLink, whereItWent } from "./sources.js";
import { on, say } from "./status.js";
import { currentView, onViewChange } from "./tabs.js";
import { offerVersions } from "./versionlist.js";
import { bookmark, recordEdit, recordSettings, resume, work } from "./work.js";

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

onEdit((edit) => {
  if (edit.isAnotherPage) {
    forgetPage();
    dropPageSettings(latestPage()?.summary.canonical);
  }
  const isSetAside = recordEdit(edit);
  changed(refreshSoon);
  if (isSetAside && edit.isAnotherPage) say(whereItWent);
});
on(work, "replace", () => {
  forgetPage();
  changed(refresh);
});
onSettingsChange(() => {
  recordSettings();
  changed(refreshSoon);
});
onViewChange(() => {
  bookmark();
  changed(refresh);
});
on(byId("filter"), "input", () => changed(refresh));
on(window, "resize", () => currentView() === "graph" && refreshSoon());
// Back may revive this document, whose text is older than what a later visit in the tab typed.
on(window, "pageshow", ({ persisted }) => persisted && resume(firstExample()));
on(byId("copy"), "click", copyView);
on(byId("download"), "click", downloadView);
offerVersions();
offerSources();

const link = location.hash;
await resume(firstExample());
await openLink(link);
