/* What the browser remembers: the reader's name, and text that is not yet saved. */

import { $$ } from "./dom.js";

/** Browser storage, which a frame or a private window may refuse. */
export const memory = {
  get(key) {
    try {
      return localStorage.getItem(`sackson:${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value) localStorage.setItem(`sackson:${key}`, value);
      else localStorage.removeItem(`sackson:${key}`);
    } catch {
      /* Then the draft lasts only as long as the page. */
    }
  },
};

// A field with data-draft keeps what is typed until the server's cookie says that it is saved.
export function restoreDrafts(within = document) {
  const saved = document.cookie.match(/\bsaved_draft=([^;]*)/);
  if (saved) {
    for (const key of decodeURIComponent(saved[1]).split(" ")) memory.set(`draft:${key}`, "");
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
    document.cookie = "saved_draft=; max-age=0; path=/";
  }
  for (const field of $$("[data-draft]", within)) {
    field.value = memory.get(`draft:${field.dataset.draft}`) ?? field.defaultValue;
    if (field.value !== field.defaultValue) field.closest("details")?.setAttribute("open", "");
  }
  for (const field of $$("[data-author]", within)) field.value ||= memory.get("author") ?? "";
}

export function keepDraft(field) {
  memory.set(`draft:${field.dataset.draft}`, field.value === field.defaultValue ? "" : field.value);
}
