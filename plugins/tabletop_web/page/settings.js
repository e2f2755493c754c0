// The person's own settings, kept in this browser where it allows that.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name */
export function setting(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function saveSetting(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // Then it lasts until the page is closed.
  }
}
