/* The tools beside a replay that need the server: notes, drawings, trying steps, and the engine. */

import { announce } from "../board/board.js";
import { picker, pickSteps } from "../board/picker.js";
import { replay } from "../board/replay.js";
import { startViewer } from "../board/viewer.js";
import { $, $$, element, on } from "../core/dom.js";
import { keepDraft, switchDraft } from "../core/drafts.js";
import { showPage } from "../core/live.js";
import { fetchPage, inTurn } from "../core/requests.js";
import { swapIn } from "../core/swapping.js";

startViewer();

const tools = {
  /** The step that each fetched panel was fetched for. */
  fetchedFor: { picker: replay.current },
  sketchFrom: null,

  /** Where the reader is: a stored step, and any steps being tried after it. */
  place(index = replay.current) {
    const [at, steps] = replay.tree.tried[index] ?? [replay.tree.ids[index], ""];
    return { at, try: steps };
  },

  address(path, more = {}) {
    const url = new URL(path, location);
    for (const [name, value] of Object.entries({ ...tools.place(), ...more })) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    return url;
  },

  /** Points every tool at the current step. */
  follow() {
    const place = tools.place(),
      link = replay.links[replay.current];
    for (const field of $$("input[data-here]")) field.value = place[field.name];
    for (const anchor of $$("a[data-here]")) anchor.href = tools.address(anchor.href);
    $("#discard").search = `at=${place.at}`;
    for (const name of $$("[data-label]")) name.textContent = $("#caption b").textContent;
    for (const box of $$("[data-address]"))
      box.value = box.dataset.address.replace("…", tools.address(box.dataset.path));
    const facts = {
      step: replay.current > 0 && !place.try,
      stored: !place.try,
      tried: place.try,
      variation: !place.try && link.closest(".aside"),
    };
    for (const tool of $$("[data-when]")) tool.hidden = !facts[tool.dataset.when];
    for (const button of $$("[name=glyph]")) {
      Object.assign(button, { ariaPressed: String(button.value === link.dataset.glyph), disabled: !facts.step });
    }

    tools.markSwing();
    const form = $("#step-note");
    if (form) {
      switchDraft(form, `${location.pathname}/${place.at}`);
      tools.showSketch();
    }
    if (tools.fetchedFor.picker !== replay.current) $("#picker").replaceChildren();
    if (tools.fetchedFor.engine !== replay.current) $("#engine").replaceChildren();
    picker.reset();
    clearTimeout(tools.timer);
    tools.timer = setTimeout(tools.fillOpenPanels, 150);
  },

  /** Fetches one region of this page as it is at the current step. */
  async fill(region) {
    const index = replay.current,
      tree = replay.tree;
    if (tools.fetchedFor[region] === index) return;
    const { page } = await fetchPage(tools.address(location.pathname, { tool: region }));
    if (index !== replay.current || tree !== replay.tree) return;
    swapIn(page, `#${region}`);
    tools.fetchedFor[region] = index;
    if (region === "picker") picker.showHints();
  },

  fillOpenPanels() {
    for (const panel of $$("details[open][data-fills]")) inTurn(() => tools.fill(panel.dataset.fills));
  },

  // Arrows and rings belong to the note being written, in whose form they stand as text.
  sketched: () =>
    $("#sketch")
      .value.split(/[\s,]+/)
      .filter(Boolean),

  showSketch() {
    const read = (word) => word.match(/^([GRBY])([a-z]\d+)([a-z]\d+)$/) ?? word.match(/^([GRBY])(\w+)>?(\w*)$/);
    const drawings = tools
      .sketched()
      .map(read)
      .filter(Boolean)
      .map((match) => match.slice(1));
    if (tools.sketchFrom) drawings.push([$("[name=brush]:checked").value, tools.sketchFrom]);
    replay.overlays.sketch = drawings;
    replay.drawOverlays();
  },

  setDrawing(wanted) {
    $("#drawing").ariaPressed = String(wanted);
    tools.sketchFrom = null;
    tools.showSketch();
  },

  sketch([origin, target]) {
    if (!$("#sketch") || tools.place().try) return;
    const squares = /^[a-z]\d+ [a-z]\d+$/.test(`${origin} ${target}`);
    const spots = origin === target ? origin : origin + (squares ? "" : ">") + target;
    const word = $("[name=brush]:checked").value + spots,
      before = tools.sketched();
    const others = before.filter((each) => each.slice(1) !== spots);
    $("#sketch").value = (before.includes(word) ? others : [...others, word]).join(" ");
    $("#sketch").closest("details").open = true;
    keepDraft($("#step-note"));
    tools.showSketch();
    announce(`${before.includes(word) ? "Removed" : "Drew"} ${origin}${origin === target ? "" : ` to ${target}`}`);
  },

  markSwing() {
    $(".swing .here")?.classList.remove("here");
    $(`.swing [data-step="${replay.tree.main.indexOf(replay.current)}"]`)?.classList.add("here");
  },

  /** While a review runs, its panel is fetched again each second. */
  watchReview() {
    clearTimeout(tools.reviewTimer);
    const running = $("#review [data-running]");
    if (!running) return;
    tools.reviewTimer = setTimeout(
      () =>
        inTurn(async () => {
          swapIn((await fetchPage(running.dataset.running)).page, "#review");
          tools.markSwing();
          tools.watchReview();
        }),
      700,
    );
  },
};

async function play(step) {
  replay.autoplay(false);
  const known = replay.children[replay.current].find((child) => replay.links[child].firstChild.data === step);
  if (known) return replay.go(known);
  showPage(await fetchPage(tools.address(location.pathname, { next: step })));
}

function takeOver(spot) {
  if ($("#drawing")?.ariaPressed !== "true") return false;
  const origin = tools.sketchFrom;
  tools.sketchFrom = origin ? null : spot;
  if (origin) tools.sketch([origin, spot]);
  else tools.showSketch();
  return true;
}

pickSteps({ prepare: () => tools.fill("picker"), play, takeOver });

document.addEventListener("stepped", tools.follow);
document.addEventListener("sketched", (event) => tools.sketch(event.detail));
document.addEventListener("swapped", () => {
  const before = replay.tree.ids[replay.current];
  replay.load();
  tools.fetchedFor = { picker: replay.current };
  const arrived = replay.current;
  // Coming from the step before lets the new step's piece glide.
  if (replay.tree.ids[replay.tree.parents[arrived]] === before) replay.current = replay.tree.parents[arrived];
  replay.go(arrived);
  tools.watchReview();
});
document.addEventListener("toggle", tools.fillOpenPanels, true);

on("contextmenu", "#board", (_, event) => $("#sketch") && event.preventDefault());
on("input", "#sketch", tools.showSketch);
on("click", "#drawing", (button) => tools.setDrawing(button.ariaPressed !== "true"));
on("submit", "#step-note", () => tools.setDrawing(false));
on("click", "#ask-engine", (_, event) => {
  event.preventDefault();
  $("#engine").replaceChildren(element("p", "Thinking…"));
  delete tools.fetchedFor.engine;
  inTurn(async () => {
    await tools.fill("engine");
    replay.overlays.engine = JSON.parse($("#engine [data-drawings]")?.dataset.drawings ?? "[]");
    replay.drawOverlays();
  });
});
on("click", "a[data-live]", (link, event) => {
  event.preventDefault();
  inTurn(async () => showPage(await fetchPage(link.href)));
});

tools.follow();
tools.watchReview();
