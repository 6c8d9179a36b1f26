/* Arrows and rings. They belong to the note being written or edited, in whose form they stand as text. */

import { announce } from "../board/board.js";
import { replay } from "../board/replay.js";
import { $, on } from "../core/dom.js";
import { keepDraft } from "../core/drafts.js";
import { showTool } from "./panels.js";

/** The first spot of an arrow that is being drawn by two taps. */
let begun = null;

const field = () => $("#steps .current .edit[open] [name=drawings]") ?? $("#sketch");

export const sketched = () => field()?.value.match(/[^\s,]+/g) ?? [];

export function showSketch() {
  if (!field()) return;
  const read = (word) => word.match(/^([GRBY])([a-z]\d+)([a-z]\d+)$/) ?? word.match(/^([GRBY])(\w+)>?(\w*)$/);
  const drawings = sketched().flatMap((word) => (read(word) ? [read(word).slice(1)] : []));
  if (begun) drawings.push([$("[name=brush]:checked").value, begun]);
  delete replay.overlays.notes;
  replay.overlays.sketch = drawings;
  // A note that is being edited has its saved drawings in its form already.
  if (field().id !== "sketch") replay.overlays.notes = [];
  replay.drawOverlays();
}

function setDrawing(wanted) {
  $("#drawing").ariaPressed = String(wanted);
  begun = null;
  showSketch();
  if (wanted) $("#board").scrollIntoView({ block: "nearest" });
}

function sketch([origin, target]) {
  if (!field() || replay.place().try) return;
  replay.autoplay(false);
  const squares = /^[a-z]\d+ [a-z]\d+$/.test(`${origin} ${target}`);
  const spots = origin === target ? origin : origin + (squares ? "" : ">") + target;
  const word = $("[name=brush]:checked").value + spots,
    before = sketched();
  const others = before.filter((each) => each.slice(1) !== spots);
  field().value = (before.includes(word) ? others : [...others, word]).join(" ");
  keepDraft(field().form);
  showTool(field());
  showSketch();
  announce(`${before.includes(word) ? "Removed" : "Drew"} ${origin}${origin === target ? "" : ` to ${target}`}`);
}

/** Claims a click on the board while "Draw on the board" is pressed. */
export function takeOver(spot) {
  if ($("#drawing")?.ariaPressed !== "true") return false;
  const origin = begun;
  begun = origin ? null : spot;
  if (origin) sketch([origin, spot]);
  else showSketch();
  return true;
}

document.addEventListener("sketched", (event) => sketch(event.detail));
for (const type of ["toggle", "restored", "discarded"]) document.addEventListener(type, showSketch, true);
on("contextmenu", "#board", (_, event) => field() && event.preventDefault());
on("input", "[name=drawings]", showSketch);
on("click", "#drawing", (button) => setDrawing(button.ariaPressed !== "true"));
on("submit", "form[data-note]", () => setDrawing(false));
