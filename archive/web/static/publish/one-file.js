/* In a replay saved as one file, the rules are further down the same page. */

import { startViewer } from "../board/viewer.js";
import { $$ } from "../core/dom.js";

document.addEventListener("stepped", () => {
  for (const link of $$("#caption a.rule")) link.href = link.href.slice(link.href.lastIndexOf("#"));
});
startViewer();
