/* Building a step key by key: a deal card by card, or an equation. The step stands as text in #legal, where it
 * can also be typed, and the server checks it like any other. */

import { $, $$ } from "../core/dom.js";
import { announce } from "./board.js";

const keys = () => $$("#keypad [data-times]");

/** The keys' texts in what has been built or typed. Anything else counts a character at a time. */
function pressed() {
  const { prefix, joint } = $("#keypad").dataset;
  let rest = $("#legal").value.replace(prefix, "").trim();
  if (joint) return rest.split(joint).flatMap((text) => text.trim() || []);
  const longestFirst = keys().sort((a, b) => b.value.length - a.value.length);
  const texts = [];
  while (rest) {
    texts.push(longestFirst.find((key) => rest.startsWith(key.value))?.value ?? rest[0]);
    rest = rest.slice(texts.at(-1).length).trim();
  }
  return texts;
}

function write(texts) {
  const { prefix, joint } = $("#keypad").dataset;
  $("#legal").value = prefix + texts.join(joint);
  announce(texts.join(" ") || "Nothing chosen");
}

export const keypad = {
  /** Disables the keys that are used up, and gives those that are. */
  refresh() {
    if (!$("#keypad")) return [];
    const texts = pressed();
    $("#take-back").disabled = !texts.length;
    // Two keys may have one text, as two cards of a rank do. The one that was pressed is the one used.
    for (const key of keys().sort((a, b) => (b.wasPressed ?? 0) - (a.wasPressed ?? 0))) {
      let uses = 0;
      while (uses < (+key.dataset.times || 0) && texts.includes(key.value)) {
        texts.splice(texts.indexOf(key.value), 1);
        uses++;
      }
      key.wasPressed &&= uses > 0;
      key.ariaDisabled = String(uses > 0 && uses === +key.dataset.times);
    }
    return keys().filter((key) => key.ariaDisabled === "true");
  },

  keyOn: (spot) => keys().find((key) => key.dataset.on === spot),

  /** Gives the step, once it is complete. */
  press(key) {
    if (key.ariaDisabled === "true") return null;
    const texts = [...pressed(), key.value];
    key.wasPressed = true;
    write(texts);
    return texts.length === +$("#keypad").dataset.length ? $("#legal").value : null;
  },

  takeBack: () => write(pressed().slice(0, -1)),
};
