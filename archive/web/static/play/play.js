/* The play screen. The server knows the rules, and the page's address holds the game.
 * Steps are known by their numbers, with 0 for the start. See web/play/screen.py. */

import { board } from "../board/board.js";
import { showFrame } from "../board/frames.js";
import { picker, pickSteps } from "../board/picker.js";
import { $, $$, on } from "../core/dom.js";
import { memory } from "../core/memory.js";
import { fetchPage, inTurn, poll } from "../core/requests.js";
import { swapIn } from "../core/swapping.js";

// Milliseconds for each step that is played out. A long chain goes faster.
const PACE = 750;
const QUICKEST = 280;
const WHOLE_CHAIN = 9000;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

const form = $("#match");
const framesOf = (page) => JSON.parse($("#frames", page).textContent);
let game = framesOf(document),
  shown = game.shown,
  // While steps are being played out: cuts the waiting short.
  hurry = null;

function show(number, glide = false) {
  shown = number;
  showFrame(game, number - game.first, { glide });
  $(".drawings", board.frame).innerHTML = (game.drawings[number] ?? []).map(board.drawing).join("");
  mark();
}

/** Brings the move list and the controls into line with the step on show. */
function mark() {
  const list = $("#moves"),
    move = $(`[value="${shown}"]`, list),
    isBehind = shown < game.last && !hurry;
  $("[aria-current]", list)?.removeAttribute("aria-current");
  move?.setAttribute("aria-current", "step");
  if (hurry) for (const each of $$("button", list)) each.hidden = each.value > shown;
  list.scrollTop = move ? move.offsetTop - list.clientHeight / 2 : 0;
  form.classList.toggle("behind", isBehind);
  $("#looking-back").hidden = !isBehind || !!$("[data-over]");
  for (const control of $$("[data-go][title]")) control.ariaDisabled = String(target(control.dataset.go) === shown);
}

const target = (go) =>
  ({ first: 0, back: Math.max(shown - 1, 0), forward: Math.min(shown + 1, game.last), last: game.last })[go];

function look(number) {
  if (hurry) return hurry();
  if (game.frames[number - game.first]) return show(number, number === shown + 1);
  inTurn(() => send({ show: number }));
}

/** Shows a page's new steps one after another, before the page says what came of them. */
async function playOut(page, isComputers) {
  const pace = Math.max(QUICKEST, Math.min(PACE, WHOLE_CHAIN / (game.last - game.fresh + 1)));
  const hurried = new Promise((resolve) => {
    hurry = resolve;
  });
  swapIn(page, "#moves");
  $("#moves", page).remove();
  $("#remark").replaceChildren();
  form.classList.add("moving");
  for (let number = game.fresh; number <= game.last; number++) {
    show(number, true);
    const wait = number < game.last ? pace : isComputers ? QUICKEST : 220;
    await Promise.race([hurried, new Promise((resume) => setTimeout(resume, wait))]);
  }
  form.classList.remove("moving");
  hurry = null;
}

async function send(fields) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries({ ...fields, live: 1 })) body.set(name, value);
  form.ariaBusy = "true";
  try {
    const { page } = await fetchPage(form.getAttribute("action"), { method: "POST", body, writes: false });
    remember($("[data-address]", page));
    game = framesOf(page);
    if (game.fresh <= game.last) await playOut(page, fields.action === "reply");
    const built = $("input#legal")?.value;
    swapIn(page);
    shown = game.shown;
    mark();
    // Until the game moves on, what has been chosen or built stays so.
    if (body.get("match") !== $("[data-address]").value) picker.reset();
    else if (built && $("input#legal")) $("#legal").value = built;
    picker.showHints();
    if (fields.action === "review") $("#review-room").scrollIntoView({ block: "nearest", behavior: "smooth" });
    carryOn();
  } finally {
    form.ariaBusy = null;
  }
}

function remember({ dataset }) {
  history.replaceState(null, "", dataset.address);
  memory.set(`play:${form.dataset.slug}`, "over" in dataset ? "" : dataset.address);
}

let isWatching = false;

/** Does what the page is waiting for: the computer's turn, or a review. */
function carryOn() {
  form.classList.remove("stalled");
  inTurn(async () => {
    if (!$("#reply")) return;
    await send({ action: "reply" }).catch((error) => {
      form.classList.add("stalled");
      throw error;
    });
  });
  if (isWatching || !$("[data-reviewing]")) return;
  isWatching = true;
  poll(watchReview).finally(() => {
    isWatching = false;
  });
}

async function watchReview() {
  const address = location.href,
    { page } = await fetchPage(address);
  if (address !== location.href) return !!$("[data-reviewing]");
  const isRunning = !!$("[data-reviewing]", page);
  game.drawings = framesOf(page).drawings;
  swapIn(page, isRunning ? "#review-room" : "#review-room, #moves, #actions, #retrying");
  mark();
  return isRunning;
}

pickSteps({
  guides: true,
  play: (step) => send({ action: "step", step }),
  refused: (spots) => $("#legal") && send({ action: "explain", spots: spots.join(" ") }),
  // A click on the board hurries the computer's chain, or comes back from an earlier move.
  takeOver() {
    const isComputers = !!$("#reply"),
      isBehind = form.classList.contains("behind") && !$("[data-over]");
    if (isComputers) hurry?.();
    if (isBehind) look(game.last);
    return isComputers || isBehind;
  },
});

on("submit", "#match", (_, event) => {
  const { name, value, dataset, id } = event.submitter;
  // Another game is another page, so that Back still leads to this one.
  if (event.submitter.hasAttribute("formaction") || id === "again") return;
  event.preventDefault();
  if (name === "show") return look(dataset.go ? target(dataset.go) : +value);
  if (id === "reply") return carryOn();
  hurry?.();
  inTurn(() => send({ [name]: value }));
});
on("click", "[data-step]", ({ dataset }) => look(+dataset.step));
on("click", ".remarks button", () => board.frame.scrollIntoView({ block: "nearest", behavior: "smooth" }));
on("click", "#flip", () => board.frame.classList.toggle("flipped"));
on("keydown", "body", (_, event) => {
  if (event.target.closest("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in KEYS) look(target(KEYS[event.key]));
  else if (event.key === "b") board.frame.focus();
  else if (event.key === "f") $("#flip")?.click();
  else return;
  event.preventDefault();
});

remember($("[data-address]"));
mark();
carryOn();
