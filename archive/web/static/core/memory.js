/* What the browser remembers. */

// This page's own words come first: another tab may be writing under the same key, and a frame or a
// private window may refuse storage altogether.
const here = new Map();

export const memory = {
  get(key) {
    try {
      return here.get(key) ?? localStorage.getItem(`sackson:${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    if (value) here.set(key, value);
    else here.delete(key);
    try {
      if (value) localStorage.setItem(`sackson:${key}`, value);
      else localStorage.removeItem(`sackson:${key}`);
    } catch {
      /* Then it lasts only as long as the page. */
    }
  },
  isFromThisPage: (key) => here.has(key),
};
