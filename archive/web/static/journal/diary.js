/* Choosing lines of a diary page, for a note or to see what a rule cites. */

import { $, $$, on } from "../core/dom.js";

const lines = () => $$("#sheet .sheet-line");
const numberOf = (line) => lines().indexOf(line) + 1;
const cited = (link) => link.dataset.lines.split(" ").map(Number);
// Where a range starts, and whether the next line chosen ends it.
let anchor = 0;
let open = false;

function mark(name, numbers) {
  for (const [i, line] of lines().entries()) line.classList.toggle(name, numbers.includes(i + 1));
}

/** Lights a range and readies the forms, but for the one that is being typed in. */
function choose(from, to, typedIn) {
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  const chosen = first ? lines().slice(first - 1, last) : [];
  mark("chosen", chosen.map(numberOf));
  for (const form of $$("#page-notes form:has([name=first])")) {
    // The server refuses the note if a newer copy has changed these words meanwhile.
    form.elements.quotation.value = chosen.map((line) => $(".sheet-words", line).textContent).join("\n");
    if (form === typedIn) continue;
    form.elements.first.value = first || "";
    form.elements.last.value = last || "";
  }
  const bar = $("#chosen-lines");
  if (!bar) return;
  bar.hidden = !first || Boolean(typedIn);
  $("span", bar).textContent = first === last ? `Line ${first}` : `Lines ${first}-${last}`;
}

function clear() {
  anchor = 0;
  open = false;
  choose(0, 0);
}

/** The numbers are one tab stop, and the arrow keys move within it. */
function rove(current = $("#sheet .sheet-number")) {
  for (const number of $$("#sheet .sheet-number")) number.tabIndex = number === current ? 0 : -1;
}

on("click", "#sheet .sheet-line", (line, event) => {
  const link = event.target.closest("a");
  if (link ? !link.matches(".sheet-number") : !event.shiftKey && !getSelection().isCollapsed) return;
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const number = numberOf(line);
  const ends = open || (event.shiftKey && anchor);
  if (!ends) anchor = number;
  open = !ends;
  choose(anchor, number);
  rove($(".sheet-number", line));
  history.replaceState(null, "", `#line-${Math.min(anchor, number)}`);
});

on("keydown", "#sheet .sheet-number", (link, event) => {
  if (event.key === "Escape") return clear();
  const here = numberOf(link.parentElement);
  const there = { ArrowUp: here - 1, ArrowDown: here + 1, Home: 1, End: lines().length }[event.key];
  const next = $(`#line-${there} .sheet-number`);
  if (!next) return;
  event.preventDefault();
  rove(next);
  next.focus();
  if (!event.shiftKey) return;
  if (!anchor || !link.parentElement.matches(".chosen")) anchor = here;
  open = false;
  choose(anchor, there);
});

on("input", "#page-notes [type=number]", ({ form }) => {
  const first = Number(form.elements.first.value);
  open = false;
  choose(first, Number(form.elements.last.value) || first, form);
});
on("click", "[data-unchoose]", clear);
on("click", "[data-write]", () => $("#new-note textarea").focus());
on("focusin", "#page-notes form", () => {
  $("#chosen-lines").hidden = true;
});
on("click", "[data-lines]", (link) => {
  clear();
  mark("chosen", cited(link));
});
for (const type of ["pointerover", "focusin"]) on(type, "[data-lines]", (link) => mark("previewed", cited(link)));
for (const type of ["pointerout", "focusout"]) on(type, "[data-lines]", () => mark("previewed", []));
document.addEventListener("swapped", () => {
  clear();
  rove();
});
rove();
