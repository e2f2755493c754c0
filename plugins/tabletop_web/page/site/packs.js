// Opens the many files that `tabletop export` has packed as one.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

const GZIP = "31,139";
const NEW_LINE = 10;

/** Some hosts see that a file is gzipped, and have the browser undo that. @param {Blob} pack */
export async function unpack(pack) {
  const isZipped = new Uint8Array(await pack.slice(0, 2).arrayBuffer()).join() === GZIP;
  const stream = isZipped ? pack.stream().pipeThrough(new DecompressionStream("gzip")) : pack;
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(NEW_LINE) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(index.map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}
