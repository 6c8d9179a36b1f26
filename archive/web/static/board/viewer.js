/* The keys and controls of a replay. */

import { $, emit, on } from "../core/dom.js";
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
  if (control) emit("wanted", control);
  if (control?.matches("textarea, #board")) control.focus();
  else control?.click();
  return control;
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (typing && event.key === "Escape") typing.blur();
  if (typing || event.target.closest("dialog, [popover]") || event.ctrlKey || event.metaKey || event.altKey) return;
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
  else replay.go(link.dataset.step ? replay.tree.main[link.dataset.step] : +link.dataset.n);
});
// A note leads to its move, whether it is clicked or edited.
on("click", "#steps .notes:not(.current)", (notes, event) => {
  if (event.target.closest("a, button") || !getSelection().isCollapsed) return;
  replay.autoplay(false);
  replay.go(+notes.dataset.of);
});
on("focusin", "input, textarea, select", () => replay.autoplay(false));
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
  // A panel that opens, or a phone that is turned, leaves the list less room.
  let height = $("#steps").offsetHeight;
  new ResizeObserver(([{ target }]) => {
    if (target.offsetHeight < height) requestAnimationFrame(replay.reveal);
    height = target.offsetHeight;
  }).observe($("#steps"));
  if (replay.tree.more) {
    // An address may name a note that is not on the step on show.
    if (!location.hash) replay.reveal();
  } else {
    // A static copy is the same file for every step, so the address has the last word.
    const asked = new URLSearchParams(location.search),
      { ids, main, current } = replay.tree;
    const index = asked.has("at") ? ids.indexOf(asked.get("at")) : main[asked.get("step")];
    replay.go(index >= 0 ? index : current, { glide: false });
  }
}
