/* The way from a framed replay to the archive leads to the step on show. */

import { replay } from "../board/replay.js";
import { startViewer } from "../board/viewer.js";
import { $ } from "../core/dom.js";

document.addEventListener("stepped", ({ detail: index }) => {
  $("#open-in-archive").search = replay.address(index);
});
startViewer();
