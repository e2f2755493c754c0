// Where this site is. Other sites may share its origin, and so its browser's storage.

/** The folder of this export's files, whose name changes with them. */
export const PARTS = new URL("../../", import.meta.url);
export const ROOT = new URL("../", PARTS);
/** For all that this site keeps. */
export const STORE_NAME = `tabletop ${ROOT.pathname}`;
