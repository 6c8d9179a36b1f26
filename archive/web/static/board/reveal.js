/* Keeping the move on show, and all that is said of it, in view. */

import { $, $$ } from "../core/dom.js";

const box = (element) => element.getBoundingClientRect();
let tallest = 0;

/** Leaves room for the tallest note that is laid out. The room never shrinks, so that nothing jumps. */
function makeRoom() {
  const heights = $$("#steps > :is(:first-child, .laid-out) > .notes:not(:has(.edit[open]))").map(
    (notes) => notes.offsetHeight,
  );
  if (Math.max(...heights) <= tallest) return;
  tallest = Math.max(...heights, 128);
  $(".replay").style.setProperty("--note", `${tallest}px`);
}

export function reveal(link, isLast) {
  const list = $("#steps");
  // Until a stretch of the list is laid out, its height is only a guess.
  const stretches = $$(".stretch", list),
    here = stretches.indexOf(link.closest(".stretch"));
  for (const [n, stretch] of stretches.entries()) stretch.classList.toggle("laid-out", Math.abs(n - here) <= 2);
  // Someone who is writing in the list keeps his place.
  if (list.contains(document.activeElement) && document.activeElement.matches("textarea, input")) return;
  makeRoom();

  const notes = $(".current", list),
    said = box(notes ?? link),
    view = box(list);
  const end = isLast ? box($(".ending", list)).bottom : said.bottom + (notes ? 4 : 30);
  // Where not all will fit, the note comes first, and then the move.
  const top = said.bottom + 8 - box(link).top <= view.height ? box(link).top : said.top;
  if (top < view.top || end > view.bottom) {
    list.scrollTop += top - view.top - Math.max(3, Math.min(view.height / 4, view.height - (end - top) - 4));
  }
  revealList(list, notes ?? link, isLast);
}

/** On a phone the list may run under the controls. The page is then scrolled, unless a tool is in use. */
function revealList(list, said, isLast) {
  const controls = $(".controls");
  if (getComputedStyle(controls).position !== "fixed" || $(".panel.open")) return;
  if (box(isLast ? list : said).bottom > box(controls).top) {
    scrollBy(0, Math.min(box(list).bottom + 4 - box(controls).top, box(said).top));
  }
}
