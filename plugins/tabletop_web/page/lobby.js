// The lobby: one's own tables, and the games from which to open another.

/** @import { OwnTable } from "./card_room.js" */
/** @import { Listing } from "./game_list.js" */

import { keepLooking, ownTables, request, takeSeat } from "./card_room.js";
import { askFirst, dialog, openDialog } from "./dialog.js";
import { all, byId, fill } from "./dom.js";
import { field, input } from "./forms.js";
import { gameList } from "./game_list.js";
import { forget } from "./own_tables.js";
import { setUpForm } from "./set_up.js";
import { saveSetting, setting } from "./settings.js";
import { tableButton, tableList } from "./table_list.js";
import { showTrouble } from "./trouble.js";

const LOOK_EVERY = 5000;

let hasGames = false;
let drawnTables = "";

/** @param {Listing} game @param {boolean} hasPassword */
function setUp(game, hasPassword) {
  const box = { type: "password", name: "password", autocomplete: "current-password" };
  const password = input({ ...box, required: "", value: setting("password") });
  const more = hasPassword ? [field("The card room's password", password)] : [];
  const form = setUpForm(game, more, async ({ name, others, options }) => {
    await takeSeat("/tables", { game: game.name, name, others, options, password: password.value });
    if (hasPassword) saveSetting("password", password.value);
  });
  openDialog(game.title, form);
  all(".go", dialog)[0].focus();
}

/** @param {OwnTable} table */
const isOurTurn = ({ seat, asked }) => seat !== null && asked.includes(seat);

/** @param {OwnTable} table */
function standing(table) {
  const waitedFor = table.asked.map((seat) => table.names[seat]);
  if (table.is_waiting) return "Waiting for friends";
  if (table.is_over) return "Finished";
  if (isOurTurn(table)) return "Your turn";
  return waitedFor.length ? `Waiting for ${waitedFor.join(", ")}` : "In play";
}

/** The host closes a table for everyone. Anyone else only takes it off their own list.
 * @param {OwnTable} table */
function remove({ secret, seat, title }) {
  const go = async () => {
    try {
      if (seat === 0) await request("DELETE", `/seat/${secret}`);
      forget(secret);
      await look();
    } catch (fault) {
      showTrouble(/** @type {Error} */ (fault).message);
    }
  };
  if (seat === null) void go();
  else if (seat === 0) askFirst([`Close this table of ${title} for everyone?`], ["Close it"], go);
  else askFirst([`Forget your seat at this table of ${title}?`], ["Forget it"], go);
}

/** @param {OwnTable} table */
function entry(table) {
  const { secret, title, names, seat } = table;
  const others = names.filter((name, n) => name && n !== seat).join(", ");
  return {
    title,
    standing: standing(table),
    company: others && `${seat === null ? "watching" : "with"} ${others}`,
    isOurTurn: isOurTurn(table),
    used: new Date(1000 * table.used),
    link: { href: `/seat/${secret}` },
    buttons: tableButton(`${seat === 0 ? "Close" : "Forget"} ${title}`, "×", () => remove(table)),
  };
}

/** @param {OwnTable[]} tables */
function drawOwnTables(tables) {
  if (drawnTables === JSON.stringify(tables)) return;
  drawnTables = JSON.stringify(tables);
  const section = byId("own");
  fill(section, tableList(tables.map(entry), section)).hidden = !tables.length;
  document.title = `${tables.some(isOurTurn) ? "Your turn · " : ""}Card room`;
}

async function look() {
  try {
    drawOwnTables(await ownTables());
    if (!hasGames) {
      const { games, has_password: hasPassword } = await request("GET", "/games");
      fill(
        byId("games"),
        gameList(games, (game) => setUp(game, hasPassword)),
      );
      hasGames = true;
    }
    showTrouble(null);
  } catch (fault) {
    showTrouble(/** @type {Error} */ (fault).message);
  }
}

void keepLooking(LOOK_EVERY, look);
