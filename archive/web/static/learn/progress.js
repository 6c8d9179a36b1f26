/* Which exercises of a lesson are done. Only the browser knows. */

import { $, $$, element } from "../core/dom.js";
import { memory } from "../core/memory.js";

const { lesson } = $("#exercise").dataset;
const links = $$("#contents [data-title]");
const current = $("#contents [aria-current]");
const done = () => new Set(lesson ? (memory.get(`learn:${lesson}`)?.split("\n") ?? []) : []);

function tick(link) {
  if (link.classList.contains("done")) return;
  link.classList.add("done");
  link.append(element("span", ", done", { className: "unseen" }));
}

export function markDone() {
  if (lesson) memory.set(`learn:${lesson}`, [...done().add(current.dataset.title)].join("\n"));
  tick(current);
}

/** Someone who comes back to the first exercise is offered the first that is still to do. */
export function showProgress() {
  const titles = done();
  for (const link of links) if (titles.has(link.dataset.title)) tick(link);
  const next = links.find((link) => !titles.has(link.dataset.title));
  if (current !== links[0] || !next || next === current) return;
  $(".buttons .button.if-open")?.replaceWith(
    element("a", "Carry on", { href: next.href, className: "button if-open" }),
  );
}
