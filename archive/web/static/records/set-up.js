/* Setting up a position. The address always holds it, so a reload loses nothing. */

import { picker, pickSteps } from "../board/picker.js";
import { $, on } from "../core/dom.js";
import { fetchPage, inTurn, say, swapIn } from "../core/live.js";

const setUp = $("#set-up");

async function update(action) {
  const query = new URLSearchParams(new FormData(setUp));
  query.set("action", action);
  const { response, page } = await fetchPage(`${location.pathname}?${query}`);
  if (response.redirected) return location.assign(response.url);
  if ($("#refusal", page)) return say($("#refusal", page).textContent);
  // Someone who has moved on to another field keeps what he has begun to type there.
  const typing = action === "check" && document.activeElement.closest("#set-up-fields input");
  swapIn(page);
  if (typing?.value !== typing?.defaultValue) document.getElementById(typing.id).value = typing.value;
  picker.setCursor(picker.cursor);
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(setUp))}`);
}

function play(spot) {
  $("#legal").value = spot;
  return update("step");
}

pickSteps({ play });
on("change", "#set-up-fields", () => inTurn(() => update("check")));
on("submit", "#set-up", (_, event) => {
  event.preventDefault();
  inTurn(() => update(event.submitter.value));
});
