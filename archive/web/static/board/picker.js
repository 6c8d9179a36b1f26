/* Choosing steps on a board, by mouse, touch or keyboard.
 *
 * The server lists the legal steps in #legal, each with the spots to click. This only narrows that
 * list; a spot that is not on the board is offered as a button. */

import { $, $$, emit, on } from "../core/dom.js";
import { inTurn } from "../core/requests.js";
import { announce, board } from "./board.js";

let page = {};

export const picker = {
  chosen: [],
  cursor: null,

  /** The legal steps whose paths begin with these spots. */
  matching: (spots) =>
    $$("#legal [data-path]")
      .map((option) => ({ step: option.value, path: option.dataset.path.split(" ") }))
      .filter(({ path }) => spots.every((spot, n) => path[n] === spot)),

  nextSpots: () => [...new Set(picker.matching(picker.chosen).map(({ path }) => path[picker.chosen.length]))],

  pick(spot) {
    if (page.takeOver?.(spot)) return;
    inTurn(async () => {
      await page.prepare?.();
      // A click that leads nowhere starts again from that spot; on the chosen spot, it lets go.
      const tries = [[...picker.chosen, spot], spot === picker.chosen.at(-1) ? [] : [spot]];
      picker.chosen = tries.find((spots) => picker.matching(spots).length) ?? [];
      const done = picker.matching(picker.chosen).find(({ path }) => path.length === picker.chosen.length);
      if (done) picker.chosen = [];
      picker.showHints();
      if (done) await page.play(done.step);
      else announce(picker.chosen.length ? `${spot} chosen. Next: ${picker.nextSpots().join(", ")}` : "Nothing chosen");
    });
  },

  reset() {
    picker.chosen = [];
    picker.showHints();
  },

  showHints() {
    const next = picker.nextSpots(),
      begun = picker.chosen.length > 0;
    const shown = begun || board.frame.hasAttribute("data-hints") ? next : [];
    const hints = $(".hints", board.frame);
    if (!hints) return;
    hints.innerHTML = [
      ...picker.chosen.map((spot) => board.box(spot, 3, 'class="chosen" rx="10"')),
      ...shown.map((spot) => board.box(spot, 5, `class="${begun ? "reachable" : "movable"}" rx="12"`)),
      picker.cursor ? board.box(picker.cursor, 0, 'class="cursor"') : "",
    ].join("");
    const offBoard = next.filter((spot) => !board.cell(spot)),
      choices = $("#choices");
    const hadFocus = choices?.contains(document.activeElement);
    choices?.replaceChildren(
      begun && offBoard.length ? `${picker.chosen.join(", ")}, then` : "",
      ...offBoard.map((spot) => Object.assign(document.createElement("button"), { type: "button", textContent: spot })),
    );
    if (hadFocus) $("button", choices)?.focus();
  },

  /** Moves the keyboard's cursor to the nearest spot in a direction on the screen. */
  moveCursor(across, down) {
    const way = board.frame.classList.contains("flipped") ? -1 : 1;
    const here = board.cell(picker.cursor);
    let nearest = picker.cursor,
      least = Infinity;
    for (const {
      dataset: { spot },
    } of $$("[data-spot]", board.frame)) {
      const cell = board.cell(spot),
        dx = (cell.x - here.x) * way,
        dy = (cell.y - here.y) * way;
      const ahead = dx * across + dy * down,
        distance = ahead + 3 * Math.abs(dx * down + dy * across);
      if (ahead > 0 && distance < least) [nearest, least] = [spot, distance];
    }
    picker.setCursor(nearest);
  },

  setCursor(spot) {
    picker.cursor = spot;
    picker.showHints();
    if (!spot) return;
    const name = spot.replaceAll("_", " ");
    const what = $("#position-text")
      .textContent.split("; ")
      .find((part) => part.startsWith(`${name}:`));
    announce(`${what ?? `${name}: empty`}${picker.nextSpots().includes(spot) ? ", can be chosen" : ""}`);
  },
};

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Makes the board playable. `play(step)` is told each step that is chosen; `prepare()` may first
 * bring #legal up to date; and `takeOver(spot)` may claim a click for something else. */
export function pickSteps(handlers) {
  page = handlers;
  if (!board.frame.hasAttribute("data-playable")) return;
  Object.assign(board.frame, { tabIndex: 0, role: "application" });
  board.frame.ariaLabel = "Board. Arrow keys move, Enter chooses a spot, Escape leaves.";
  let pressed = null,
    lastCursor = null;

  // A click must not focus the board, or the arrow keys would stop stepping through the game.
  on("mousedown", "#board", (_, event) => event.preventDefault());
  on("pointerdown", "[data-spot]", (rect) => {
    pressed = rect.dataset.spot;
  });
  on("click", "[data-spot]", (rect) => picker.pick(rect.dataset.spot));
  on("pointerup", "[data-spot]", (rect, event) => {
    const from = pressed,
      to = rect.dataset.spot;
    pressed = null;
    if (!from || event.pointerType !== "mouse") return;
    if (event.button === 2) emit("sketched", [from, to]);
    else if (from !== to) {
      picker.chosen = [];
      [from, to].forEach(picker.pick);
    }
  });
  on("click", "#choices button", (button) => picker.pick(button.textContent));

  board.frame.addEventListener("focus", () =>
    inTurn(async () => {
      await page.prepare?.();
      const spots = [lastCursor, ...picker.nextSpots(), $("[data-spot]").dataset.spot];
      if (document.activeElement === board.frame) picker.setCursor(spots.find((spot) => spot && board.cell(spot)));
    }),
  );
  board.frame.addEventListener("blur", () => {
    lastCursor = picker.cursor;
    picker.setCursor(null);
  });
  board.frame.addEventListener("keydown", (event) => {
    if (!picker.cursor || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROW_KEYS) picker.moveCursor(...ARROW_KEYS[event.key]);
    else if (event.key === "Enter" || event.key === " ") picker.pick(picker.cursor);
    else if (event.key === "Escape" && picker.chosen.length) picker.reset();
    else if (event.key === "Escape") board.frame.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  picker.showHints();
}
