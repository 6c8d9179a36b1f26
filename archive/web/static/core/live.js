/* Forms and links that update the page in place. */

import { $, $$, emit } from "./dom.js";
import { restoreDrafts } from "./drafts.js";

export function say(text) {
  const notice = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  $("#messages").replaceChildren(notice);
  $("#messages").classList.add("floating");
}

/** Puts each data-swap region of a fetched page in place of the one here. */
export function swapIn(page, only = "[data-swap]") {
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

export async function fetchPage(url, options) {
  const response = await fetch(url, options);
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/** Requests go one at a time, so that each builds on the page that the last one left. */
let queue = Promise.resolve();
export function inTurn(task) {
  queue = queue.then(task).catch((error) => {
    say("The archive did not answer, so nothing was saved. What you typed is still here.");
    console.warn(error);
  });
  return queue;
}

/** Submits a form, and shows the answer without leaving the page if it is this page again. */
export async function submitLive(form, submitter) {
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
