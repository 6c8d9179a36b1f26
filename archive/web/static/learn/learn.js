/* An exercise. The page comes with the answers that it is likely to need, and asks the server for any other.
 * A reply is [verdict, sentences, frames, the next question's key]. See web/learn/coach.py. */

import { board } from "../board/board.js";
import { sentence, showFrame } from "../board/frames.js";
import { picker, pickSteps } from "../board/picker.js";
import { $, $$, on } from "../core/dom.js";
import { fetchPage, inTurn } from "../core/requests.js";
import { markDone, showProgress } from "./progress.js";

// Milliseconds for each step that is played out. A long chain goes faster.
const PACE = 700;
const WHOLE_CHAIN = 5000;
const UNKNOWN = ["", [["This copy of the site cannot check that move. Compare it with the solution below."]], []];
const FORBIDDEN = ["illegal", [["No move can be made that way now."]], []];

const form = $("#exercise");
const words = JSON.parse(form.dataset.words);
const isAlone = "alone" in form.dataset;
const questions = new Map();
let question = null,
  hints = 0;

/** Takes in a page's questions. Each keeps `part`, which has its frames. */
function read(page) {
  const part = JSON.parse($("#frames", page).textContent);
  for (const { dataset, content } of $$("template[data-question]", page)) {
    questions.set(dataset.question, { ...part.questions[dataset.question], key: dataset.question, part, content });
  }
  return part;
}

async function ask(fields) {
  const query = new URLSearchParams(new FormData(form));
  query.delete("move");
  for (const [name, value] of Object.entries(fields)) query.set(name, value);
  form.ariaBusy = "true";
  try {
    return read((await fetchPage(`?${query}`)).page);
  } finally {
    form.ariaBusy = null;
  }
}

const draw = (drawings) => ($(".drawings", board.frame).innerHTML = drawings.map(board.drawing).join(""));

function show(part, frame, glide = false) {
  showFrame(part, frame, { glide });
  draw(part.drawings[frame]);
}

function tell(verdict, feedback = []) {
  form.dataset.verdict = verdict;
  $("#task").textContent = words[verdict] ?? question.task;
  $("#feedback").replaceChildren(...feedback.flatMap(sentence));
  $("#feedback").hidden = !feedback.length;
}

function pose(next) {
  question = next;
  hints = 0;
  form.elements.after.value = question.key;
  $("#picker").replaceChildren(question.content.cloneNode(true));
  picker.reset();
  tell("");
}

function tryAgain() {
  show(question.part, question.at);
  tell("");
  picker.reset();
}

async function playOut(part, [verdict, says, frames, next]) {
  if (!frames.length) return tell(verdict, says);
  tell("moving");
  for (const [n, frame] of frames.entries()) {
    if (n) await new Promise((resume) => setTimeout(resume, Math.min(PACE, WHOLE_CHAIN / frames.length)));
    show(part, frame, true);
  }
  if (verdict === "wrong") return tell(verdict, says);
  $("#prompt").replaceChildren(...says.flatMap(sentence));
  if (next === null) return finish();
  if (!questions.has(next) && isAlone) return playOut(question.part, UNKNOWN);
  if (!questions.has(next)) await ask({ after: next });
  pose(questions.get(next));
}

function finish() {
  question = null;
  $("#picker").replaceChildren();
  picker.reset();
  tell("done");
  markDone();
  $("#next")?.focus({ preventScroll: true });
}

async function play(step) {
  if (!question || !step.trim()) return;
  const known = question.moves[step.replaceAll(" ", "")];
  if (known || isAlone) return playOut(question.part, known ?? UNKNOWN);
  const part = await ask({ move: step });
  await playOut(part, part.reply);
}

async function refused(spots) {
  if (!question) return;
  picker.reset();
  if (!isAlone) return playOut(null, (await ask({ spots: spots.join(" ") })).reply);
  const [reason] = question.refusals.find(([, clicks]) => clicks.includes(spots.join(" "))) ?? [];
  return playOut(null, reason ? ["illegal", [reason], []] : FORBIDDEN);
}

/** First the exercise's own hint and where the move begins, and then the move. */
function hint({ dataset }) {
  const [[brush, origin, target] = []] = question.arrow;
  const begins = target ? [[brush, origin]] : [];
  tryAgain();
  if (hints++ || !(dataset.hint || target)) {
    tell("", [[`Play ${question.step}.`]]);
    draw(question.arrow);
  } else {
    tell("", [[dataset.hint || "Start from the marked place."]]);
    draw(begins);
  }
}

const first = read(document);
if (questions.has(form.elements.after.value)) pose(questions.get(form.elements.after.value));
// The page may have been opened at a move that was sent as a form.
else if (first.reply[0] === "right") finish();
showProgress();

pickSteps({
  guides: true,
  play,
  refused,
  // After a wrong move, a click on the board only takes that move back.
  takeOver() {
    const { verdict } = form.dataset;
    if (verdict === "wrong") tryAgain();
    else if (verdict === "illegal") tell("");
    return verdict === "wrong";
  },
});
on("submit", "#exercise", (_, event) => {
  event.preventDefault();
  const step = $("#legal")?.value;
  if (step) inTurn(() => play(step));
});
on("click", "#retry", () => {
  tryAgain();
  $("#hint").focus({ preventScroll: true });
});
on("click", "#hint", (button) => inTurn(() => question && hint(button)));
on("keydown", "body", (_, event) => {
  if (event.key === "b" && !event.target.closest("input, select") && !event.ctrlKey && !event.metaKey)
    board.frame.focus();
});
