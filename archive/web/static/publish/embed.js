/* The way from a framed replay to the archive leads to the step on show. */
"use strict";

document.addEventListener("stepped", ({ detail: index }) => {
  $("#open-in-archive").search = replay.links[index].search;
});
