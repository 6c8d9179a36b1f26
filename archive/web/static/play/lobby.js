/* The choices before a game. The board and the seats follow the options. */

import { $, on } from "../core/dom.js";
import { memory } from "../core/memory.js";
import { fetchPage, inTurn } from "../core/requests.js";
import { swapIn } from "../core/swapping.js";

const form = $("#lobby");

on("change", "#lobby", () =>
  inTurn(async () => {
    const query = `?${new URLSearchParams(new FormData(form))}`;
    swapIn((await fetchPage(query)).page);
    history.replaceState(null, "", query);
  }),
);

const unfinished = memory.get(`play:${form.dataset.slug}`);
if (unfinished) {
  $("#unfinished a").href = unfinished;
  $("#unfinished").hidden = false;
}
