/* Choosing steps on a board, by mouse, touch or keyboard.
 *
 * The server lists the legal steps in #legal, each with its ways to be clicked. This only narrows that
 * list; a spot that is not on the board is offered as a button. Where there is no list, there is a keypad. */

import { $, $$, element, emit, on } from "../core/dom.js";
import { inTurn } from "../core/requests.js";
import { announce, board } from "./board.js";
import { keypad } from "./keypad.js";

let page = {};

export const picker = {
  chosen: [],
  cursor: null,
  /** A spot that began no legal step. With the next click it may still make a step, to be refused. */
  stray: null,

  /** The legal steps, once for each of their paths that begins with these spots. */
  matching: (spots) =>
    $$("#legal [data-path]")
      .flatMap(({ value: step, dataset }) =>
        dataset.path.split("|").map((way, n) => ({ step, path: way.split(" "), n })),
      )
      .filter(({ path }) => spots.every((spot, n) => path[n] === spot)),

  /** Before any click, only the usual way to begin each step is offered. */
  nextSpots() {
    const begun = picker.chosen.length;
    const ways = picker.matching(picker.chosen).filter(({ n }) => begun || !n);
    return [...new Set(ways.map(({ path }) => path[begun]))];
  },

  /** Where every step begins on one spot, such as a pile to be broken, a page may have that chosen already. */
  assumed() {
    if (!page.guides) return [];
    const ways = picker.matching([]).filter(({ n }) => !n),
      first = ways[0]?.path[0];
    return first && board.cell(first) && ways.every(({ path }) => path[0] === first && path[1]) ? [first] : [];
  },

  pick(spot) {
    if (page.takeOver?.(spot)) return;
    inTurn(async () => {
      await page.prepare?.();
      await ($("#keypad") ? picker.press(keypad.keyOn(spot)) : picker.narrow(spot));
      // The step may have to be finished off the board.
      const button = $("#keypad [value], #choices [value]");
      if (button) emit("wanted", button);
    });
  },

  async press(key) {
    const step = key && keypad.press(key);
    picker.showHints();
    if (step) await page.play(step);
  },

  async narrow(spot) {
    const before = picker.stray ? [picker.stray] : picker.chosen;
    // A click that leads nowhere starts again from that spot; on the chosen spot, it lets go.
    const tries = [[...picker.chosen, spot], spot === before.at(-1) ? [] : [spot]];
    const found = tries.find((spots) => !spots.length || picker.matching(spots).length);
    picker.chosen = found ?? [];
    picker.stray = found || before.length ? null : spot;
    const done = picker.matching(picker.chosen).find(({ path }) => path.length === picker.chosen.length);
    if (done) picker.chosen = [];
    picker.showHints();
    if (done) return page.play(done.step);
    announce(picker.chosen.length ? `${spot} chosen. Next: ${picker.nextSpots().join(", ")}` : "Nothing chosen");
    const startsAgain = before.length && found?.length === 1;
    if (!found || (startsAgain && picker.mayHaveMeant(before[0], spot))) await page.refused?.([...before, spot]);
  },

  /** A click on a second piece may be a change of mind, or a try at landing on it, as with two cards. */
  mayHaveMeant: (from, to) =>
    page.guides && whatIsOn(from) !== whatIsOn(to) && picker.matching([]).some(({ path }) => path[1] === to),

  takeBack() {
    if ($("#keypad")) keypad.takeBack();
    else picker.chosen.pop();
    picker.showHints();
  },

  reset() {
    Object.assign(picker, { chosen: [], stray: null });
    picker.showHints();
  },

  showHints() {
    if (!picker.chosen.length) picker.chosen = picker.assumed();
    const next = picker.nextSpots(),
      begun = picker.chosen.length > 0;
    const shown = begun || board.frame.hasAttribute("data-hints") ? next : [];
    const used = keypad.refresh().map((key) => key.dataset.on);
    const hints = $(".hints", board.frame);
    if (!hints) return;
    hints.innerHTML = [
      ...[...picker.chosen, ...used].map((spot) => board.box(spot, 3, 'class="chosen" rx="10"')),
      ...shown.map((spot) => board.box(spot, 5, `class="${begun ? "reachable" : "movable"}" rx="12"`)),
      picker.cursor ? board.box(picker.cursor, 0, 'class="cursor"') : "",
    ].join("");
    picker.offer(next.filter((spot) => !board.cell(spot)));
  },

  offer(spots) {
    const choices = $("#choices"),
      hadFocus = choices?.contains(document.activeElement);
    const buttons = spots.map((value) => element("button", value.replaceAll("_", " "), { type: "button", value }));
    if (spots.length && picker.chosen.length) {
      buttons.unshift(`${picker.chosen.join(", ").replaceAll("_", " ")}, then`);
      buttons.push(element("button", "Take back", { type: "button", id: "take-back" }));
    }
    choices?.replaceChildren(...buttons);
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
    const what = `${spot.replaceAll("_", " ")}: ${whatIsOn(spot) || "empty"}`;
    announce(`${what}${picker.nextSpots().includes(spot) ? ", can be chosen" : ""}`);
  },
};

function whatIsOn(spot) {
  const name = `${spot.replaceAll("_", " ")}: `;
  const parts = $("#position-text").textContent.split("; ");
  return parts.flatMap((part) => (part.startsWith(name) ? part.slice(name.length) : [])).join("; ");
}

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Makes the board playable. `play(step)` is told each step that is chosen; `prepare()` may first
 * bring #legal up to date; `refused(spots)` hears of clicks that lead to no legal step; and `takeOver(spot)`
 * may claim a click for something else. A page that `guides` a newcomer gets `assumed` and `mayHaveMeant`. */
export function pickSteps(handlers) {
  page = handlers;
  on("click", "#choices [value]", (button) => picker.pick(button.value));
  on("click", "#keypad [value]", (key) => inTurn(() => picker.press(key)));
  on("click", "#keypad [data-whole]", (button) => inTurn(() => page.play(button.dataset.whole)));
  on("click", "#take-back", () => inTurn(picker.takeBack));
  on("input", "input#legal", picker.showHints);
  on("keydown", "input#legal", (_, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    $("#play-step").click();
  });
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
  on("click", "#board", (_, event) => {
    const spot = event.target.dataset.spot ?? board.spotNear(event);
    if (spot) picker.pick(spot);
  });
  on("pointerup", "[data-spot]", (rect, event) => {
    const from = pressed,
      to = rect.dataset.spot;
    pressed = null;
    if (!from || event.pointerType !== "mouse") return;
    if (event.button === 2) emit("sketched", [from, to]);
    else if (from !== to) {
      picker.reset();
      [from, to].forEach(picker.pick);
    }
  });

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
    else if (event.key === "Backspace") picker.takeBack();
    else if (event.key === "Escape" && picker.chosen.length > picker.assumed().length) picker.reset();
    else if (event.key === "Escape") board.frame.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  picker.showHints();
}
