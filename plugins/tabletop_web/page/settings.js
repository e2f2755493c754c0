// The person's own settings, kept in this browser where it allows that.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name */
export const setting = (name) => chosen.get(name) ?? storedSetting(name);

/** As any of this browser's windows last left it. @param {string} name */
export function storedSetting(name) {
  try {
    return localStorage.getItem(name);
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
