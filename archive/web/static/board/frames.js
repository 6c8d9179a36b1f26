/* Painting one frame on the board. The server has worked out every frame; see web/board/frames.py. */

import { $, element } from "../core/dom.js";
import { board } from "./board.js";

/** Shows frame `n` of a window: its pieces and marks, and its caption and text where the page has them. */
export function showFrame(part, n, { glide = false } = {}) {
  const [label, sprites, caption, touched, motions] = part.frames[n];
  const layer = $(".pieces", board.frame),
    pieces = sprites.map((number) => part.sprites[number]);
  const spare = new Map([...layer.children].map((g) => [g.sprite, g]));
  // The order is the server's, since one piece may lie on another.
  layer.replaceChildren(...pieces.map((sprite) => spare.get(sprite) ?? piece(sprite, part.shapes)));
  if (glide && !matchMedia("(prefers-reduced-motion: reduce)").matches) motions.forEach(move);
  $(".touched", board.frame).innerHTML = touched.map((spot) => board.box(spot)).join("");
  $("#position-text")?.replaceChildren(describe(pieces, part.shapes));
  $("#caption")?.replaceChildren(element("b", label), ...caption.flatMap(sentence));
}

function piece(sprite, shapes) {
  const [, x, y, shape] = sprite,
    g = document.createElementNS("http://www.w3.org/2000/svg", "g");
  g.setAttribute("transform", `translate(${x} ${y})`);
  g.innerHTML = `<g class="upright">${shapes[shape][0]}</g>`;
  return Object.assign(g, { sprite });
}

function move([origin, target]) {
  const from = board.cell(origin),
    to = board.cell(target);
  const moved = [...$(".pieces", board.frame).children].find((g) => g.sprite[0] === target);
  if (!from || !to || !moved) return;
  moved.parentNode.append(moved);
  moved.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, { duration: 220, easing: "ease-out" });
}

/** The position as text, as web/board/drawing.py gives it. */
function describe(pieces, shapes) {
  const entries = pieces.map(([spot, , , shape]) => ({
    order: spot.replace(/\d+/g, (number) => number.padStart(4, "0")),
    text: (spot && `${spot.replaceAll("_", " ")}: `) + shapes[shape][1],
  }));
  entries.sort((a, b) => (a.order > b.order) - (a.order < b.order));
  return entries.map(({ text }) => text).join("; ") || "An empty board";
}

export function sentence([text, clause]) {
  const rules = $("#rules-link")?.href;
  if (!clause) return [` ${text}`];
  const rule = element(rules ? "a" : "span", `rule ${clause}`, { className: "rule" });
  if (rules) rule.href = `${rules.split("#")[0]}#rule-${clause}`;
  return [` ${text} `, rule];
}
