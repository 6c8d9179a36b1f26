/* Stepping through a record. The server has worked out every frame; this only swaps them.
 * Steps are known by their place in the step list, with 0 for the start. See web/board/frames.py. */

import { $, $$, emit } from "../core/dom.js";
import { say } from "../core/requests.js";
import { board } from "./board.js";
import { showFrame } from "./frames.js";

export const replay = {
  tree: null,
  children: [],
  links: [],
  windows: [],
  current: 0,
  timer: null,
  /** Further arrows and rings for the current step, each list under its owner's name. */
  overlays: {},

  load() {
    const tree = JSON.parse($("#frames").textContent);
    replay.tree = tree;
    replay.links = $$("#steps .step");
    replay.children = tree.parents.map(() => []);
    for (const [index, parent] of tree.parents.entries()) replay.children[parent]?.push(index);
    replay.windows = Object.assign([], tree.windows);
    replay.current = tree.current;
    // The board is painted before the rest is asked for.
    setTimeout(replay.fetchWindows, 100);
  },

  /** Fetches the rest of a long record, always the part nearest to the reader first. */
  async fetchWindows() {
    const { tree, windows } = replay,
      count = Math.ceil(tree.parents.length / tree.size);
    for (let failures = 0; replay.tree === tree && failures < 5; ) {
      const away = (n) => Math.abs(n - replay.current / tree.size);
      const [next] = [...Array(count).keys()].filter((n) => !windows[n]).sort((a, b) => away(a) - away(b));
      if (next === undefined) return;
      try {
        const response = await fetch(`${tree.more}&window=${next}`);
        if (!response.ok) throw new Error(response.statusText);
        windows[next] = await response.json();
        if (replay.tree === tree && Math.floor(replay.current / tree.size) === next) replay.draw();
      } catch {
        if (++failures === 5) say("The rest of this record could not be fetched. Reload the page.");
        await new Promise((resume) => setTimeout(resume, 1000 * failures));
      }
    }
  },

  /** All navigation comes through here. */
  go(index, { glide = true } = {}) {
    if (!replay.links[index]) return;
    const forward = glide && replay.tree.parents[index] === replay.current;
    if (index !== replay.current) replay.overlays = {};
    replay.current = index;
    $("#steps [aria-current]")?.removeAttribute("aria-current");
    replay.links[index].ariaCurrent = "step";
    for (const control of $$("[data-go]")) {
      const target = replay.moves[control.dataset.go](index) ?? index;
      control.setAttribute("href", replay.links[target].getAttribute("href"));
      control.ariaDisabled = String(target === index);
    }
    replay.draw(forward);
    replay.reveal(replay.links[index]);
    replay.updateAddress();
    emit("stepped", index);
  },

  moves: {
    first: () => 0,
    back: (index) => (index ? replay.tree.parents[index] : undefined),
    forward: (index) => replay.children[index][0],
    last(index) {
      while (replay.children[index].length) index = replay.children[index][0];
      return index;
    },
    nextTurn(index) {
      do index = replay.moves.forward(index) ?? index;
      while (replay.tree.goesOn[index] === "1");
      return index;
    },
    previousTurn(index) {
      do index = replay.moves.back(index) ?? index;
      while (replay.tree.goesOn[index] === "1");
      return index;
    },
    nextAlternative: (index) => replay.alternative(index, 1),
    previousAlternative: (index) => replay.alternative(index, -1),
  },

  /** Another step from the same position; from inside a variation, where that variation branches. */
  alternative(index, way) {
    for (; index; index = replay.tree.parents[index]) {
      const siblings = replay.children[replay.tree.parents[index]];
      if (siblings.length > 1) return siblings.at((siblings.indexOf(index) + way) % siblings.length);
      if (replay.links[index].closest(".turn")) return undefined;
    }
    return undefined;
  },

  move: (name) => replay.go(replay.moves[name](replay.current)),

  draw(glide = false) {
    const part = replay.windows[Math.floor(replay.current / replay.tree.size)];
    board.frame.ariaBusy = String(!part);
    if (!part) return;
    showFrame(part, replay.current % replay.tree.size, { glide });
    replay.drawOverlays();
  },

  drawOverlays() {
    const drawings = [replay.tree.drawings[replay.current] ?? [], ...Object.values(replay.overlays)].flat();
    $(".drawings", board.frame).innerHTML = drawings.map(board.drawing).join("");
  },

  /** Scrolls the list, never the page, to show a step and the notes under it. */
  reveal(link) {
    // Until a stretch of the list is laid out, its height is only a guess.
    const stretches = [...$("#steps").children],
      here = stretches.indexOf(link.closest(".stretch"));
    for (const [n, stretch] of stretches.entries()) stretch.classList.toggle("laid-out", Math.abs(n - here) <= 2);
    const list = $("#steps"),
      view = list.getBoundingClientRect(),
      step = link.getBoundingClientRect();
    const notes = link.classList.contains("noted") && link.parentNode.nextElementSibling;
    const bottom = notes ? notes.getBoundingClientRect().bottom : step.bottom + 36;
    if (step.top < view.top || bottom > view.bottom)
      list.scrollTop += step.top - view.top - (notes ? 8 : view.height / 4);
  },

  // Browsers ration history updates, so a held key updates the address only once it is let go.
  addressTime: 0,
  updateAddress() {
    clearTimeout(replay.addressTimer);
    const update = () => history.replaceState(null, "", replay.links[replay.current].href);
    if (performance.now() - replay.addressTime > 100) update();
    else replay.addressTimer = setTimeout(update, 100);
    replay.addressTime = performance.now();
  },

  autoplay(playing = !replay.timer) {
    clearInterval(replay.timer);
    replay.timer = null;
    $("#autoplay").ariaPressed = String(playing);
    if (!playing) return;
    const advance = () => {
      replay.move("forward");
      if (!replay.children[replay.current].length) replay.autoplay(false);
    };
    replay.timer = setInterval(advance, 1300);
    if (replay.children[replay.current].length) advance();
    else replay.move("first");
  },

  toggle(name, wanted) {
    const shown = board.frame.classList.toggle(name, wanted);
    $(`[data-toggle=${name}]`)?.classList.toggle("primary", shown);
    return shown;
  },
};
