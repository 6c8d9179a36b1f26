/* Choosing lines of a diary page, and lighting those that an address cites. */

import { $, $$, on } from "../core/dom.js";
import { keepDraft } from "../core/drafts.js";
import "./scan.js";

const lines = () => $$("#sheet .sheet-line");
const numberOf = (line) => lines().indexOf(line) + 1;
const noteForm = () => $("#new-note form");
const anchorOf = (first, last) => (first === last ? `#line-${first}` : `#lines-${first}-${last}`);
// Where a range starts, and whether the next line chosen ends it.
let anchor = 0;
let open = false;

/** `#line-7` and `#lines-7-12,15`, as pairs of a first and a last line. */
function rangesIn(hash) {
  const written = hash.replaceAll(/%2C/gi, ",").match(/^#lines?-([\d,-]+)$/)?.[1];
  return (written?.split(",") ?? []).map((range) => range.split("-").map(Number)).map(([a, b]) => [a, b || a]);
}

function mark(name, ranges) {
  const holds = (number) => ranges.some(([first, last]) => first <= number && number <= last);
  return lines().filter((line, i) => line.classList.toggle(name, holds(i + 1)));
}

function showCited() {
  mark("cited", rangesIn(location.hash))[0]?.scrollIntoView();
}

/** Lights a range and readies the forms, but for the one that is being typed in. */
function choose(from, to, typedIn) {
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  const chosen = mark("chosen", [[first, last]]);
  mark("cited", []);
  for (const form of $$("#page-notes form:has([name=first])")) {
    // The server refuses the note if a newer copy has changed these words meanwhile.
    form.elements.quotation.value = chosen.map((line) => $(".sheet-words", line).textContent).join("\n");
    if (form === typedIn) continue;
    form.elements.first.value = first || "";
    form.elements.last.value = last || "";
  }
  if (!noteForm()) return;
  // A range alone is no work to keep.
  if (noteForm().elements.text.value) keepDraft(noteForm());
  offer(first, last, Boolean(first) && !typedIn);
}

/** The bar of things to do with the chosen lines. */
function offer(first, last, shown) {
  const bar = $("#chosen-lines");
  bar.hidden = !shown;
  $("span", bar).textContent = first === last ? `Line ${first}` : `Lines ${first}-${last}`;
  for (const link of $$("a", bar)) {
    const url = new URL(link.href);
    if (link.matches("[data-adds]")) url.searchParams.set("lines", first === last ? first : `${first}-${last}`);
    else url.searchParams.set("address", location.pathname + anchorOf(first, last));
    link.href = url;
  }
}

function clear() {
  anchor = 0;
  open = false;
  choose(0, 0);
}

/** After a draft has come back or the page has been renewed, the form says what is chosen. */
function followForm() {
  rove();
  if (!noteForm()) return;
  const { first, last } = noteForm().elements;
  const range = [Number(first.value), Number(last.value || first.value)];
  if (!range[0]) open = false;
  mark("chosen", [range]);
  offer(...range, false);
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
  history.replaceState(null, "", anchorOf(Math.min(anchor, number), Math.max(anchor, number)));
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
  $("#chosen-lines")?.toggleAttribute("hidden", true);
});
for (const type of ["pointerover", "focusin"])
  on(type, "[data-lines]", (link) => mark("previewed", rangesIn(link.hash)));
for (const type of ["pointerout", "focusout"]) on(type, "[data-lines]", () => mark("previewed", []));
on("click", "[data-lines]", () => setTimeout(showCited));
addEventListener("hashchange", showCited);
for (const type of ["swapped", "restored", "discarded"]) document.addEventListener(type, followForm);
followForm();
showCited();
