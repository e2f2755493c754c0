// Starts Python, from the packs that it is given. It can fetch nothing.
//
// Starting and importing take several seconds, so each visit keeps a snapshot of Python's
// memory, from which the next starts. Pyodide calls that experimental: it may fail at no cost.

/** @import { Files } from "./packs.js" */

import { get, put, remove } from "./database.js";
import { unpack } from "./packs.js";
import { PARTS } from "./places.js";

/**
 * @typedef {any} Pyodide
 * @typedef {{rules: string, options: object, players: number}} SetUp
 */

const ROOT = "/site";
export const SAVES = `${ROOT}/saves`;
export const POLICIES = `${ROOT}/cache/policies`;
const WARM_UP = "tabletop_web.static_site.warm_up";
const VARIABLES = {
  PYTHONPATH: `${ROOT}/python`,
  TABLETOP_DATA_DIR: `${ROOT}/data`,
  TABLETOP_CACHE_DIR: `${ROOT}/cache`,
};

/** @param {Pyodide} python @param {Files} files By their paths from `ROOT`, or from `/`. */
export function writeFiles(python, files) {
  for (const [name, content] of files) {
    const path = name.startsWith("/") ? name : `${ROOT}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content);
  }
}

/** @param {Blob} runtime @param {Blob} program @returns {Promise<Pyodide>} */
export async function startPython(runtime, program) {
  const [own, files] = await Promise.all([unpack(runtime), unpack(program)]);
  const blob = (/** @type {string} */ name, /** @type {string} */ type) =>
    new Blob([own.get(name) ?? ""], { type });
  const load = (/** @type {string} */ name) =>
    import(URL.createObjectURL(blob(name, "text/javascript")));
  globalThis.fetch = async (address) =>
    new Response(blob(String(address).split("/").at(-1) ?? "", "application/wasm"));
  const [{ loadPyodide }, core] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const start = (/** @type {object} */ settings) =>
    loadPyodide({
      indexURL: "/",
      createPyodideModule: core.default,
      env: { ...VARIABLES },
      fsInit: (/** @type {unknown} */ FS) => writeFiles({ FS }, files),
      _makeSnapshot: true,
      ...settings,
    });
  return (await fromSnapshot(start, core.default)) ?? afresh(start);
}

/** @typedef {(settings: object) => Promise<Pyodide>} Start */

/** @param {Start} start @param {(settings: object) => Promise<any>} create */
async function fromSnapshot(start, create) {
  const kept = await get("cache", "snapshot");
  if (kept?.of !== PARTS.href) return null;
  try {
    const memory = await kept.memory.arrayBuffer();
    // Pyodide copies the snapshot in without making room for it.
    const createPyodideModule = async (/** @type {object} */ settings) => {
      const module = await create(settings);
      module.growMemory(memory.byteLength);
      return module;
    };
    return await start({ _loadSnapshot: memory, createPyodideModule });
  } catch (fault) {
    console.warn(fault);
    return null;
  }
}

/** @param {Start} start */
async function afresh(start) {
  const python = await start({});
  python.pyimport(WARM_UP).warm_up();
  await keepSnapshot(python);
  return python;
}

/** Compiles a game, so that the next visit need not. @param {Pyodide} python @param {SetUp} setUp */
export function warmUpFor(python, { rules, options, players }) {
  const isNew = python.pyimport(WARM_UP).warm_up_for(JSON.stringify([rules, options, players]));
  if (isNew) void keepSnapshot(python);
}

export const forgetSnapshot = () => remove("cache", "snapshot").catch(() => {});

/** @param {Pyodide} python */
async function keepSnapshot(python) {
  try {
    const memory = new Blob([python.makeMemorySnapshot()]);
    await put("cache", "snapshot", { of: PARTS.href, memory });
  } catch (fault) {
    console.warn(fault);
  }
}
