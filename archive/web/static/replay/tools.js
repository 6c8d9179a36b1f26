/* The tools beside a replay that need the server: notes, drawings, trying steps, and the engine. */
"use strict";

const study = {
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
    for (const [name, value] of Object.entries({ ...study.place(), ...more })) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    return url;
  },

  /** Points every tool at the current step. */
  follow() {
    const place = study.place(), link = replay.links[replay.current];
    for (const field of $$("input[data-here]")) field.value = place[field.name];
    for (const anchor of $$("a[data-here]")) anchor.href = study.address(anchor.href);
    $("#discard").search = `at=${place.at}`;
    for (const name of $$("[data-label]")) name.textContent = $("#caption b").textContent;
    for (const box of $$("[data-address]")) box.value = box.dataset.address.replace("…", study.address(box.dataset.path));
    const facts = {
      step: replay.current > 0 && !place.try, stored: !place.try, tried: place.try,
      variation: !place.try && link.closest(".aside"),
    };
    for (const tool of $$("[data-when]")) tool.hidden = !facts[tool.dataset.when];
    for (const button of $$("[name=glyph]")) {
      Object.assign(button, { ariaPressed: String(button.value === link.dataset.glyph), disabled: !facts.step });
    }

    study.markSwing();
    const form = $("#step-note");
    if (form) {
      for (const field of $$("[data-draft]", form)) field.dataset.draft = `${location.pathname}/${place.at}/${field.name}`;
      restoreDrafts(form);
      study.showSketch();
    }
    if (study.fetchedFor.picker !== replay.current) $("#legal")?.replaceChildren();
    if (study.fetchedFor.engine !== replay.current) $("#engine").replaceChildren();
    board.reset();
    clearTimeout(study.timer);
    study.timer = setTimeout(study.fillOpenPanels, 150);
  },

  /** Fetches one region of this page as it is at the current step. */
  async fill(region) {
    const index = replay.current, tree = replay.tree;
    if (study.fetchedFor[region] === index) return;
    const { page } = await fetchPage(study.address(location.pathname, { tool: region }));
    if (index !== replay.current || tree !== replay.tree) return;
    if ($("#refusal", page)) return say($("#refusal", page).textContent);
    swapIn(page, `#${region}`);
    study.fetchedFor[region] = index;
    if (region === "picker") board.showHints();
  },

  fillOpenPanels() {
    for (const panel of $$("details[open][data-fills]")) inTurn(() => study.fill(panel.dataset.fills));
  },

  // Arrows and rings belong to the note being written, in whose form they stand as text.
  sketched: () => $("#sketch").value.split(/[\s,]+/).filter(Boolean),

  showSketch() {
    const read = (word) => word.match(/^([GRBY])([a-z]\d+)([a-z]\d+)$/) ?? word.match(/^([GRBY])(\w+)>?(\w*)$/);
    const drawings = study.sketched().map(read).filter(Boolean).map((match) => match.slice(1));
    if (study.sketchFrom) drawings.push([$("[name=brush]:checked").value, study.sketchFrom]);
    replay.overlays.sketch = drawings;
    replay.drawOverlays();
  },

  setDrawing(wanted) {
    $("#drawing").ariaPressed = String(wanted);
    study.sketchFrom = null;
    study.showSketch();
  },

  sketch([origin, target]) {
    if (!$("#sketch") || study.place().try) return;
    const squares = /^[a-z]\d+ [a-z]\d+$/.test(`${origin} ${target}`);
    const spots = origin === target ? origin : origin + (squares ? "" : ">") + target;
    const word = $("[name=brush]:checked").value + spots, before = study.sketched();
    const others = before.filter((each) => each.slice(1) !== spots);
    $("#sketch").value = (before.includes(word) ? others : [...others, word]).join(" ");
    $("#sketch").closest("details").open = true;
    keepDraft($("#sketch"));
    study.showSketch();
    announce(`${before.includes(word) ? "Removed" : "Drew"} ${origin}${origin === target ? "" : ` to ${target}`}`);
  },

  markSwing() {
    $(".swing .here")?.classList.remove("here");
    $(`.swing [data-step="${replay.tree.main.indexOf(replay.current)}"]`)?.classList.add("here");
  },

  /** While a review runs, its panel is fetched again each second. */
  watchReview() {
    clearTimeout(study.reviewTimer);
    const running = $("#review [data-running]");
    if (!running) return;
    study.reviewTimer = setTimeout(() => inTurn(async () => {
      swapIn((await fetchPage(running.dataset.running)).page, "#review");
      study.markSwing();
      study.watchReview();
    }), 700);
  },
};

board.prepare = () => study.fill("picker");
board.play = async (step) => {
  replay.autoplay(false);
  const known = replay.children[replay.current].find((child) => replay.links[child].firstChild.data === step);
  if (known) return replay.go(known);
  $("#legal").value = step;
  await submitLive($("#try-step"));
};
board.takeOver = (spot) => {
  if ($("#drawing")?.ariaPressed !== "true") return false;
  const origin = study.sketchFrom;
  study.sketchFrom = origin ? null : spot;
  if (origin) study.sketch([origin, spot]);
  else study.showSketch();
  return true;
};

document.addEventListener("stepped", study.follow);
document.addEventListener("sketched", (event) => study.sketch(event.detail));
document.addEventListener("swapped", () => {
  const before = replay.tree.ids[replay.current];
  replay.load();
  study.fetchedFor = { picker: replay.current };
  const arrived = replay.current;
  // Coming from the step before lets the new step's piece glide.
  if (replay.tree.ids[replay.tree.parents[arrived]] === before) replay.current = replay.tree.parents[arrived];
  replay.go(arrived);
  study.watchReview();
});
document.addEventListener("toggle", study.fillOpenPanels, true);

on("contextmenu", "#board", (_, event) => $("#sketch") && event.preventDefault());
on("input", "#sketch", study.showSketch);
on("click", "#drawing", (button) => study.setDrawing(button.ariaPressed !== "true"));
on("submit", "#step-note", () => study.setDrawing(false));
on("click", "#ask-engine", (_, event) => {
  event.preventDefault();
  $("#engine").replaceChildren(replay.element("p", "Thinking…"));
  delete study.fetchedFor.engine;
  inTurn(async () => {
    await study.fill("engine");
    replay.overlays.engine = JSON.parse($("#engine [data-drawings]")?.dataset.drawings ?? "[]");
    replay.drawOverlays();
  });
});
on("click", "a[data-live]", (link, event) => {
  event.preventDefault();
  inTurn(async () => {
    const { page } = await fetchPage(link.href);
    if ($("#refusal", page)) return say($("#refusal", page).textContent);
    swapIn(page);
    emit("swapped");
    restoreDrafts();
  });
});

study.follow();
study.watchReview();
