// Run in the page by the browser tests. Lists what is covered, cut off or off the screen.

window.layoutFaults = () => {
  const SLACK = 1.5; // pixels
  const WORDS = "#prompt span, #caption > *, .action, .quiet, .who b, .score, .gain, .fact, .note";
  const APART = `#caption > *, #prompt > span, #result, .action, .quiet, .sort, .plate, .fact, .note,
    .label, .peg-board, [data-spot], nav button, h1`;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (node) =>
        node.checkVisibility({ visibilityProperty: true }) &&
        node.getBoundingClientRect().width > 1 &&
        !node.closest(".ghost, #result *, dialog"),
    );
  const name = (node) =>
    `${node.className.baseVal ?? (node.className || node.id || node.localName)} “${(
      node.ariaLabel ?? node.textContent
    ).slice(0, 40)}”`;
  const isWithin = (box, outer) =>
    box.left >= outer.left - SLACK &&
    box.right <= outer.right + SLACK &&
    box.top >= outer.top - SLACK &&
    box.bottom <= outer.bottom + SLACK;
  const isReached = (node, x, y) => {
    const hit = document.elementFromPoint(x, y);
    const cover = node.closest("[data-spot]")?.querySelector(":scope > .cover");
    return (
      node.contains(hit) || (!node.matches(".legal, .target") && Boolean(cover?.contains(hit)))
    );
  };
  const faults = [];

  for (const node of shown(`${WORDS}, ${APART}, .card, input`)) {
    const box = node.getBoundingClientRect();
    if (!isWithin(box, new DOMRect(0, 0, innerWidth, innerHeight)))
      faults.push(`${name(node)} is off the screen`);
    for (let outer = node.parentElement; outer !== document.body; outer = outer.parentElement)
      if (getComputedStyle(outer).overflow !== "visible")
        if (!isWithin(box, outer.getBoundingClientRect())) faults.push(`${name(node)} is cut off`);
  }
  for (const node of shown(`${WORDS}, h1, .base`)) {
    const spill = Math.max(
      node.scrollWidth - node.clientWidth,
      node.scrollHeight - node.clientHeight,
    );
    if (node.clientWidth && spill > 2 * SLACK) faults.push(`${name(node)} is cut off`);
  }
  for (const node of shown("button:not(.cover), input, .yours > span")) {
    const { x, y, width, height } = node.getClientRects()[0];
    if (!isReached(node, x + width / 2, y + height / 2)) faults.push(`${name(node)} is covered`);
  }
  // A card is known by its corner.
  for (const node of shown(".slot:not(.down)")) {
    const { x, y, width } = node.querySelector(".card").getBoundingClientRect();
    if (!isReached(node, x + width * 0.18, y + width * 0.22))
      faults.push(`${name(node)} is covered`);
  }
  const boxes = shown(APART).map((node) => [node, node.getBoundingClientRect()]);
  for (const [n, [one, a]] of boxes.entries())
    for (const [other, b] of boxes.slice(n + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > SLACK && down > SLACK && !one.contains(other))
        faults.push(`${name(one)} is covered by ${name(other)}`);
    }
  if (document.body.dataset.turn && !document.getElementById("prompt").innerText.trim())
    faults.push("there is no prompt");
  return [...new Set(faults)];
};
