/* What every page shares: remembered names and drafts, and forms that update the page in place. */
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Calls `handle(element, event)` for events on matching elements, present or yet to come. */
function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

/** Browser storage, which a frame or a private window may refuse. */
const memory = {
  get(key) {
    try { return localStorage.getItem(`sackson:${key}`); } catch { return null; }
  },
  set(key, value) {
    try {
      if (value) localStorage.setItem(`sackson:${key}`, value);
      else localStorage.removeItem(`sackson:${key}`);
    } catch { /* Then the draft lasts only as long as the page. */ }
  },
};

// A field with data-draft keeps what is typed until the server's cookie says that it is saved.
function restoreDrafts(within = document) {
  const saved = document.cookie.match(/\bsaved_draft=([^;]*)/);
  if (saved) {
    for (const key of decodeURIComponent(saved[1]).split(" ")) memory.set(`draft:${key}`, "");
    document.cookie = "saved_draft=; max-age=0; path=/";
  }
  for (const field of $$("[data-draft]", within)) {
    field.value = memory.get(`draft:${field.dataset.draft}`) ?? field.defaultValue;
    if (field.value !== field.defaultValue) field.closest("details")?.setAttribute("open", "");
  }
  for (const field of $$("[data-author]", within)) field.value ||= memory.get("author") ?? "";
}

function keepDraft(field) {
  memory.set(`draft:${field.dataset.draft}`, field.value === field.defaultValue ? "" : field.value);
}

function say(text) {
  const notice = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  $("#messages").replaceChildren(notice);
  $("#messages").classList.add("floating");
}

/** Puts each data-swap region of a fetched page in place of the one here. */
function swapIn(page, only = "[data-swap]") {
  const focused = document.activeElement.id;
  for (const fresh of $$(only, page)) {
    const region = document.getElementById(fresh.id);
    // A region that names its version is left alone, with whatever is typed in it, until that changes.
    if (!region || (fresh.dataset.swap && fresh.dataset.swap === region.dataset.swap)) continue;
    region.replaceChildren(...fresh.childNodes);
    region.dataset.swap = fresh.dataset.swap;
  }
  $("#messages").classList.add("floating");
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/** Requests go one at a time, so that each builds on the page that the last one left. */
let queue = Promise.resolve();
function inTurn(task) {
  queue = queue.then(task).catch((error) => {
    say("The archive did not answer, so nothing was saved. What you typed is still here.");
    console.warn(error);
  });
  return queue;
}

/** Submits a form, and shows the answer without leaving the page if it is this page again. */
async function submitLive(form, submitter) {
  const data = new FormData(form, submitter?.form === form ? submitter : null);
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), location);
  const posts = form.getAttribute("method") === "post";
  if (!posts) url.search = new URLSearchParams(data);
  const { response, page } = await fetchPage(url, posts ? { method: "POST", body: data } : {});
  if ($("#refusal", page)) return say($("#refusal", page).textContent);
  // Someone else saved first: the page that shows both texts takes this one's place.
  if (response.status === 409) return form.submit();
  if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  swapIn(page);
  emit("swapped", { page, url: new URL(response.url) });
  restoreDrafts();
}

document.addEventListener("formdata", ({ target: form, formData: data }) => {
  const drafts = $$("[data-draft]", form).map((field) => field.dataset.draft);
  if (drafts.length) data.set("drafts", drafts.join(" "));
  if (form.hasAttribute("data-live") && data.has("back")) data.set("back", location.pathname + location.search);
}, true);

on("submit", "form[data-live]", (form, event) => {
  const submitter = event.submitter;
  if (submitter?.hasAttribute("data-leaves")) return;
  event.preventDefault();
  // A second click while the first is on its way would save the same thing twice.
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  inTurn(() => submitLive(form, submitter).finally(() => { form.ariaBusy = null; }));
});

on("input", "[data-draft]", keepDraft);
on("input", "[data-author]", (field) => memory.set("author", field.value));
on("change", "[data-submits]", (field) => field.form.requestSubmit());
on("click", "#messages.floating p", (notice) => notice.remove());
on("click", "[data-print]", () => print());
on("keydown", "form[data-note] textarea", (field, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form.requestSubmit();
});
on("click", "[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // There is no clipboard over plain HTTP, where the selection is left for the reader to copy.
  await navigator.clipboard?.writeText(source.value ?? source.textContent.trim());
  if (navigator.clipboard) button.textContent = "Copied";
  setTimeout(() => { button.textContent = "Copy"; }, 1500);
});

restoreDrafts();
