// The site's first screen: one's own tables, and the games from which to open another.

/** @import { Listing } from "../game_list.js" */
/** @import { Plan } from "../set_up.js" */
/** @import { KeptTable } from "./engine.js" */

import { askFirst, dialog, openDialog } from "../dialog.js";
import { all, el, fill } from "../dom.js";
import { cover, gameList } from "../game_list.js";
import { setUpForm } from "../set_up.js";
import { tableButton, tableList } from "../table_list.js";
import { remove } from "./database.js";
import { download, keptTables } from "./kept_tables.js";

/** @param {(table: KeptTable) => void} resume */
export async function ownTables(resume) {
  const section = el("section", { id: "own-section", "aria-labelledby": "own-title" });

  /** @param {KeptTable} table */
  function entry(table) {
    const { name, title, names, people } = table;
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      resume(table);
    };
    const go = () => void remove("tables", name).then(draw);
    const forget = () => askFirst([`Delete this game of ${title}?`], ["Delete it"], go);
    const others = names.filter((_, seat) => seat !== people[0]).join(", ");
    return {
      title,
      standing: table.is_over ? "Finished" : "In play",
      company: others && `with ${others}`,
      isOurTurn: !table.is_over,
      used: new Date(table.used),
      link: { href: "#", onclick },
      buttons: [
        tableButton(`Download the save of ${title}`, "↓", () => download(table)),
        tableButton(`Delete ${title}`, "×", forget),
      ],
    };
  }

  async function draw() {
    const tables = await keptTables();
    fill(section, tableList(tables.map(entry), section));
    section.hidden = !tables.length;
  }

  await draw();
  return section;
}

/** A lone game needs no list. @param {Listing[]} games @param {(plan: Plan) => Promise<void>} deal */
export function newTable(games, deal) {
  const form = (/** @type {Listing} */ game) => setUpForm(game, [], deal, true);
  if (games.length === 1) return el("section.paper.lone-game", cover(games[0]), form(games[0]));
  return gameList(games, (game) => {
    openDialog(game.title, form(game));
    all(".go", dialog)[0].focus();
  });
}
