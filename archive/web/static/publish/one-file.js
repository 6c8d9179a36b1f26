/* In a replay saved as one file, the rules are further down the same page. */
"use strict";

document.addEventListener("stepped", () => {
  for (const link of $$("#caption a.rule")) link.href = link.href.slice(link.href.lastIndexOf("#"));
});
