/* Choosing steps on a board, by mouse, touch or keyboard.
 *
 * The server lists the legal steps in #legal, each with the spots to click. This only narrows that
 * list; a spot that is not on the board is offered as a button. */
"use strict";

const BRUSHES = { G: "#15781b", R: "#c62817", B: "#1258c4", Y: "#e68f00" };

const board = {
  frame: $("#board"),
  chosen: [],
  cursor: null,
  /** A page may replace these three. */
  prepare: async () => {},
  takeOver: (_spot) => false,
  play(step) {
    $("#legal").value = step;
    $("#play-step").click();
  },

  cell(spot) {
    const rect = $(`[data-spot="${CSS.escape(spot)}"]`, board.frame);
    if (!rect) return null;
    const [left, top, width, height] = ["x", "y", "width", "height"].map((side) => +rect.getAttribute(side));
    return { left, top, width, height, x: left + width / 2, y: top + height / 2 };
  },

  box(spot, inset = 0, attributes = "") {
    const cell = board.cell(spot);
    if (!cell) return "";
    return `<rect x="${cell.left + inset}" y="${cell.top + inset}" width="${cell.width - 2 * inset}"
      height="${cell.height - 2 * inset}" ${attributes}/>`;
  },

  /** An arrow or a ring, as templates/boards/board.svg draws them. */
  drawing([brush, origin, target]) {
    const from = board.cell(origin), to = board.cell(target || origin), paint = BRUSHES[brush];
    if (!from || !to) return "";
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (!length) return board.box(origin, 5, `rx="22" fill="none" stroke="${paint}" stroke-width="9"`);
    const angle = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    return `<path transform="translate(${from.x} ${from.y}) rotate(${angle})" fill="${paint}" stroke="#fff"
      stroke-width="2" d="M14-8H${length - 44}v-16l38 24-38 24v-16H14z"/>`;
  },

  /** The legal steps whose paths begin with these spots. */
  matching: (spots) => $$("#legal [data-path]")
    .map((option) => ({ step: option.value, path: option.dataset.path.split(" ") }))
    .filter(({ path }) => spots.every((spot, n) => path[n] === spot)),

  nextSpots: () => [...new Set(board.matching(board.chosen).map(({ path }) => path[board.chosen.length]))],

  pick(spot) {
    if (board.takeOver(spot)) return;
    inTurn(async () => {
      await board.prepare();
      // A click that leads nowhere starts again from that spot; on the chosen spot, it lets go.
      const tries = [[...board.chosen, spot], spot === board.chosen.at(-1) ? [] : [spot]];
      board.chosen = tries.find((spots) => board.matching(spots).length) ?? [];
      const done = board.matching(board.chosen).find(({ path }) => path.length === board.chosen.length);
      if (done) board.chosen = [];
      board.showHints();
      if (done) await board.play(done.step);
      else announce(board.chosen.length ? `${spot} chosen. Next: ${board.nextSpots().join(", ")}` : "Nothing chosen");
    });
  },

  reset() {
    board.chosen = [];
    board.showHints();
  },

  showHints() {
    const next = board.nextSpots(), begun = board.chosen.length > 0;
    const shown = begun || board.frame.hasAttribute("data-hints") ? next : [];
    const hints = $(".hints", board.frame);
    if (!hints) return;
    hints.innerHTML = [
      ...board.chosen.map((spot) => board.box(spot, 3, 'class="chosen" rx="10"')),
      ...shown.map((spot) => board.box(spot, 5, `class="${begun ? "reachable" : "movable"}" rx="12"`)),
      board.cursor ? board.box(board.cursor, 0, 'class="cursor"') : "",
    ].join("");
    const offBoard = next.filter((spot) => !board.cell(spot)), choices = $("#choices");
    const hadFocus = choices?.contains(document.activeElement);
    choices?.replaceChildren(
      begun && offBoard.length ? `${board.chosen.join(", ")}, then` : "",
      ...offBoard.map((spot) => Object.assign(document.createElement("button"), { type: "button", textContent: spot })),
    );
    if (hadFocus) $("button", choices)?.focus();
  },

  /** Moves the keyboard's cursor to the nearest spot in a direction on the screen. */
  moveCursor(across, down) {
    const way = board.frame.classList.contains("flipped") ? -1 : 1;
    const here = board.cell(board.cursor);
    let nearest = board.cursor, least = Infinity;
    for (const { dataset: { spot } } of $$("[data-spot]", board.frame)) {
      const cell = board.cell(spot), dx = (cell.x - here.x) * way, dy = (cell.y - here.y) * way;
      const ahead = dx * across + dy * down, distance = ahead + 3 * Math.abs(dx * down + dy * across);
      if (ahead > 0 && distance < least) [nearest, least] = [spot, distance];
    }
    board.setCursor(nearest);
  },

  setCursor(spot) {
    board.cursor = spot;
    board.showHints();
    if (!spot) return;
    const name = spot.replaceAll("_", " ");
    const what = $("#position-text").textContent.split("; ").find((part) => part.startsWith(`${name}:`));
    announce(`${what ?? `${name}: empty`}${board.nextSpots().includes(spot) ? ", can be chosen" : ""}`);
  },
};

function announce(text) {
  $("#announcer").textContent = text;
}

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

if (board.frame.hasAttribute("data-playable")) {
  Object.assign(board.frame, { tabIndex: 0, role: "application" });
  board.frame.ariaLabel = "Board. Arrow keys move, Enter chooses a spot, Escape leaves.";
  let pressed = null, lastCursor = null;

  // A click must not focus the board, or the arrow keys would stop stepping through the game.
  on("mousedown", "#board", (_, event) => event.preventDefault());
  on("pointerdown", "[data-spot]", (rect) => { pressed = rect.dataset.spot; });
  on("click", "[data-spot]", (rect) => board.pick(rect.dataset.spot));
  on("pointerup", "[data-spot]", (rect, event) => {
    const from = pressed, to = rect.dataset.spot;
    pressed = null;
    if (!from || event.pointerType !== "mouse") return;
    if (event.button === 2) emit("sketched", [from, to]);
    else if (from !== to) {
      board.chosen = [];
      [from, to].forEach(board.pick);
    }
  });
  on("click", "#choices button", (button) => board.pick(button.textContent));

  board.frame.addEventListener("focus", () => inTurn(async () => {
    await board.prepare();
    const spots = [lastCursor, ...board.nextSpots(), $("[data-spot]").dataset.spot];
    if (document.activeElement === board.frame) board.setCursor(spots.find((spot) => spot && board.cell(spot)));
  }));
  board.frame.addEventListener("blur", () => {
    lastCursor = board.cursor;
    board.setCursor(null);
  });
  board.frame.addEventListener("keydown", (event) => {
    if (!board.cursor || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROW_KEYS) board.moveCursor(...ARROW_KEYS[event.key]);
    else if (event.key === "Enter" || event.key === " ") board.pick(board.cursor);
    else if (event.key === "Escape" && board.chosen.length) board.reset();
    else if (event.key === "Escape") board.frame.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  board.showHints();
}
