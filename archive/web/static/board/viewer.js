/* The keys and controls of a replay. */

import { $, on } from "../core/dom.js";
import { memory } from "../core/memory.js";
import { replay } from "./replay.js";

const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "previousTurn",
  ArrowDown: "nextTurn",
  "Shift ArrowLeft": "previousTurn",
  "Shift ArrowRight": "nextTurn",
  "Shift ArrowUp": "previousAlternative",
  "Shift ArrowDown": "nextAlternative",
  Home: "first",
  End: "last",
};
/** Keys that press a control. Other scripts' controls name their key in data-key. */
function pressControl(key) {
  const control = $(`[data-key="${CSS.escape(key)}"]`);
  control?.closest("details")?.setAttribute("open", "");
  if (control?.matches("textarea, #board")) control.focus();
  else control?.click();
  return control;
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (typing && event.key === "Escape") typing.blur();
  if (typing || event.target.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  const move = KEYS[(event.shiftKey ? "Shift " : "") + event.key];
  if (move) {
    replay.autoplay(false);
    replay.move(move);
  }
  if (move || pressControl(event.key)) event.preventDefault();
});

on("click", "#steps .step, [data-go], [data-step]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  replay.autoplay(false);
  if (link.dataset.go) replay.move(link.dataset.go);
  else replay.go(link.dataset.step ? replay.tree.main[link.dataset.step] : replay.links.indexOf(link));
});
on("click", "[data-toggle]", (link, event) => {
  event.preventDefault();
  const shown = replay.toggle(link.dataset.toggle);
  if (link.dataset.toggle === "other-look") memory.set("other-look", shown && "yes");
});
on("click", "#autoplay", () => replay.autoplay());
on("click", "#show-help", () => $("#help").showModal());

export function startViewer() {
  replay.load();
  if (memory.get("other-look")) replay.toggle("other-look", true);
  if (replay.tree.more) {
    if (replay.current) replay.reveal(replay.links[replay.current]);
  } else {
    // A static copy is the same file for every step, so the address has the last word.
    const asked = new URLSearchParams(location.search),
      { ids, main, current } = replay.tree;
    const index = asked.has("at") ? ids.indexOf(asked.get("at")) : main[asked.get("step")];
    replay.go(index >= 0 ? index : current, { glide: false });
  }
}
