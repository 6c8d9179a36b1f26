/* What every page does: it keeps drafts, and submits live forms without leaving. */

import { $$, on } from "./dom.js";
import { keepDraft, memory, restoreDrafts } from "./drafts.js";
import { inTurn, submitLive } from "./live.js";

document.addEventListener(
  "formdata",
  ({ target: form, formData: data }) => {
    const drafts = $$("[data-draft]", form).map((field) => field.dataset.draft);
    if (drafts.length) data.set("drafts", drafts.join(" "));
    if (form.hasAttribute("data-live") && data.has("back")) data.set("back", location.pathname + location.search);
  },
  true,
);

on("submit", "form[data-live]", (form, event) => {
  const submitter = event.submitter;
  if (submitter?.hasAttribute("data-leaves")) return;
  event.preventDefault();
  // A second click while the first is on its way would save the same thing twice.
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  inTurn(() =>
    submitLive(form, submitter).finally(() => {
      form.ariaBusy = null;
    }),
  );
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
  setTimeout(() => {
    button.textContent = "Copy";
  }, 1500);
});

restoreDrafts();
