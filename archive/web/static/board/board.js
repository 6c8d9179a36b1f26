/* The board on the page: where its spots are, and marks to draw over them. */

import { $, $$ } from "../core/dom.js";

// In pixels: half of a finger.
const REACH = 22;
const BRUSHES = { G: "#15781b", R: "#c62817", B: "#1258c4", Y: "#e68f00" };

export const board = {
  frame: $("#board"),

  cell(spot) {
    const rect = $(`[data-spot="${CSS.escape(spot)}"]`, board.frame);
    if (!rect) return null;
    const [left, top, width, height] = ["x", "y", "width", "height"].map((side) => +rect.getAttribute(side));
    return { rect, left, top, width, height, x: left + width / 2, y: top + height / 2 };
  },

  /** The spot that a tap has just missed, since a dot or an edge is smaller than a finger. */
  spotNear({ clientX, clientY }) {
    let nearest = null,
      least = REACH;
    for (const rect of $$("[data-spot]", board.frame)) {
      const { x, y, width, height } = rect.getBoundingClientRect();
      const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      if (distance < least) [nearest, least] = [rect.dataset.spot, distance];
    }
    return nearest;
  },

  box(spot, inset = 0, attributes = "") {
    const cell = board.cell(spot);
    if (!cell) return "";
    // An edge is a turned box, and a dot a round one.
    const own = ["transform", "rx"].filter((name) => cell.rect.hasAttribute(name));
    const shape = own.map((name) => `${name}="${cell.rect.getAttribute(name)}"`).join(" ");
    return `<rect x="${cell.left + inset}" y="${cell.top + inset}" width="${cell.width - 2 * inset}"
      height="${cell.height - 2 * inset}" ${shape} ${attributes}/>`;
  },

  /** An arrow or a ring, as templates/board/board.svg draws them. */
  drawing([brush, origin, target]) {
    const from = board.cell(origin),
      to = board.cell(target || origin),
      paint = BRUSHES[brush];
    if (!from || !to) return "";
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (!length) return board.box(origin, 5, `rx="22" fill="none" stroke="${paint}" stroke-width="9"`);
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return `<path transform="translate(${from.x} ${from.y}) rotate(${angle})" fill="${paint}" stroke="#fff"
      stroke-width="2" d="M14-8H${length - 44}v-16l38 24-38 24v-16H14z"/>`;
  },
};

export function announce(text) {
  $("#announcer").textContent = text;
}
