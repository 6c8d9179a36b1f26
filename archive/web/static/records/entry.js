/* Entering a record. Every change goes to the server, which answers with the board for the text. */

import { announce, board } from "../board/board.js";
import { picker, pickSteps } from "../board/picker.js";
import { $, $$, on } from "../core/dom.js";
import { memory } from "../core/drafts.js";
import { fetchPage, inTurn, say, swapIn } from "../core/live.js";

const entry = {
  form: $("#entry"),
  text: $("#text"),
  key: `draft:${$("#entry [name=drafts]").value}`,

  keep() {
    memory.set(entry.key, entry.text.value.trim() && String(new URLSearchParams(new FormData(entry.form))));
  },

  /** Sends the form as if a button had been pressed. Only "check" leaves the text alone. */
  async send(name, value, data = new FormData(entry.form)) {
    data.set("action", "check");
    data.set(name, value);
    const { page } = await fetchPage(entry.form.getAttribute("action"), { method: "POST", body: data });
    if (!entry.show(page, value !== "check")) return;
    if (document.activeElement !== entry.text && value !== "reply") await entry.letComputerPlay();
  },

  show(page, withText) {
    if ($("#refusal", page)) return say($("#refusal", page).textContent);
    if (withText) {
      entry.text.value = $("#text", page).value;
      entry.text.scrollTop = entry.text.scrollHeight;
    }
    $("#text-field").hidden = $("#text-field", page).hidden;
    swapIn(page);
    picker.reset();
    entry.keep();
    if (withText) announce($("#caption")?.textContent ?? "");
    return true;
  },

  async letComputerPlay() {
    const button = $("#reply");
    if (!button) return;
    Object.assign(button, { disabled: true, textContent: "The computer is thinking…" });
    try {
      await entry.send("action", "reply");
    } finally {
      Object.assign(button, { disabled: false, textContent: "Let the computer play" });
    }
  },

  check() {
    clearTimeout(entry.timer);
    entry.timer = null;
    inTurn(() => entry.send("action", "check"));
  },

  /** Brings back a form that was left unsaved. */
  async restore(draft) {
    const data = new URLSearchParams(draft),
      revision = $("[name=revision]", entry.form);
    entry.text.value = data.get("text");
    if (revision) revision.value = data.get("revision");
    for (const region of $$("[data-swap]", entry.form)) region.dataset.swap = "";
    await entry.send("action", "check", data);
  },

  /** Saves the text or uploads a file, with a progress bar if that takes a while. */
  async save(form) {
    const body = new FormData(form),
      token = Math.random().toString(36).slice(2),
      bar = $("progress", form);
    body.set("token", token);
    const poller = setInterval(async () => {
      bar.hidden = false;
      const answer = await fetch(`/records/import/${token}`).then(
        (got) => got.json(),
        () => ({}),
      );
      if (answer.done) bar.value = answer.done;
    }, 400);
    try {
      const options = { method: "POST", body, headers: { Prefer: "return=minimal" } };
      const { response, page } = await fetchPage(form.getAttribute("action"), options);
      if (response.status === 204) return location.assign(response.headers.get("Location"));
      // Someone else saved first: the page that shows both texts takes this one's place.
      if (response.status === 409) return form.submit();
      const uploading = form !== entry.form,
        problem = $("#verdict .problem p", page);
      // A refused file is put in the text box to be mended, but never over something typed.
      if (uploading && problem && entry.text.value.trim()) return say(`In the file: ${problem.textContent}`);
      if (entry.show(page, uploading)) $("#verdict").scrollIntoView({ block: "center" });
    } finally {
      clearInterval(poller);
      bar.hidden = true;
      bar.removeAttribute("value");
    }
  },
};

// A click on the board acts on the text as it is now, even if it has only just been typed.
async function prepare() {
  if (!entry.timer) return;
  clearTimeout(entry.timer);
  entry.timer = null;
  await entry.send("action", "check");
}

function play(step) {
  $("#legal").value = step;
  return entry.send("action", "step");
}

pickSteps({ prepare, play });

on("submit", "#entry, #upload", (form, event) => {
  const { name, value } = event.submitter ?? {};
  event.preventDefault();
  inTurn(() => (form === entry.form && value !== "save" ? entry.send(name, value) : entry.save(form)));
});
on("input", "#entry", (_, event) => {
  entry.keep();
  if (event.target !== entry.text) return;
  clearTimeout(entry.timer);
  entry.timer = setTimeout(entry.check, 250);
});
on("change", "#entry-game, #keep", entry.check);
// Following the link would leave behind what has been pasted.
on("click", "[data-game]", (link, event) => {
  if (!entry.text.value.trim() || !$("#game")) return;
  event.preventDefault();
  $("#game").value = link.dataset.game;
  entry.check();
});
on("click", "#flip", () => board.frame.classList.toggle("flipped"));
on("click", "#start-again", () => {
  if (entry.text.value !== entry.text.defaultValue && !confirm("Throw away what you have entered?")) return;
  memory.set(entry.key, "");
  location.assign(decodeURIComponent(entry.key.replace("draft:entry", "")));
});
on("click", "[data-line]", (button) => {
  const lines = entry.text.value.split("\n"),
    before = lines.slice(0, button.dataset.line - 1);
  const start = before.reduce((length, line) => length + line.length + 1, 0);
  entry.text.focus();
  entry.text.setSelectionRange(start, start + (lines[before.length]?.length ?? 0));
  entry.text.scrollTop = (entry.text.scrollHeight * before.length) / lines.length - 40;
});

{
  const draft = entry.form.hasAttribute("data-fresh") && memory.get(entry.key);
  inTurn(draft ? () => entry.restore(draft) : entry.letComputerPlay);
}
