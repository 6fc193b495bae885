// Roulette: every move goes to the server, in order, and the page shows what comes back.

import { ask } from "../api.js";
import { byId, fill, h, tile } from "../dom.js";
import { attempt } from "../errors.js";
import { Board, wheelNamed } from "../felt/board.js";
import { optionField } from "../options.js";
import { load, save } from "../saved.js";
import { Wheel } from "./wheel.js";

const OPTIONS = ["bankroll", "wheel", "zero_rule", "table_min", "table_max", "table_limit"];
const seed = new URLSearchParams(location.search).get("seed");
const seat = load("table") ?? { key: null, options: {} };
let wheel = null;
let moves = Promise.resolve();
let spinning = false;

const board = new Board(byId("board"), {
  chips: [1, 5, 10, 25, 100],
  place: (bet, amount) => move("place", `${amount} on ${bet}`),
  help: "Click a number, an edge or a corner.",
});

function say(result, details = "") {
  byId("result").textContent = result;
  byId("details").textContent = details;
}

async function show(table) {
  board.show(await wheelNamed(table.wheel), table);
  board.mark(table.spin?.pocket);
  fill(
    byId("standing"),
    tile("Bankroll", table.bankroll, { id: "bankroll" }),
    tile("On the table", table.stake, { id: "stake", note: table.held && `In prison: ${table.held}` }),
    tile("So far", table.change),
    tile("Spins", table.spins),
  );
  fill(byId("recent"), table.recent.map(({ pocket, colour }) => h("li", { class: colour, "aria-label": `${pocket} ${colour}` }, pocket)));
  if (table.spin) say(table.spin.result, table.spin.details);
  if (table.broke) byId("details").textContent = "You have too little left to bet. Sit down at a new table to play on.";
}

function move(action, bets) {
  if (spinning) return moves;
  spinning = action === "spin";
  const play = async () => {
    const table = await ask(`tables/${seat.key}`, { do: action, bets });
    if (table.spin) {
      say("No more bets.");
      board.mark();
      byId("wheel").scrollIntoView({ block: "nearest" });
      await wheel.turnTo(table.spin.pocket, true);
    }
    if (bets === byId("line").value) byId("line").value = "";
    await show(table);
  };
  moves = moves.then(() => attempt("table", "bets", play)).then(() => action === "spin" && (spinning = false));
  return moves;
}

async function sitAt(table) {
  seat.key = table.key ?? seat.key;
  save("table", seat);
  wheel = new Wheel(byId("wheel"), (await wheelNamed(table.wheel)).pockets);
  if (table.recent.length) wheel.turnTo(table.recent[0].pocket, false);
  say("Place your bets.");
  await show(table);
}

const newTable = () => ask("tables", { options: seat.options, seed });

for (const button of document.querySelectorAll("[data-do]")) button.addEventListener("click", () => move(button.dataset.do));
byId("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  move("place", byId("line").value);
});
byId("seating").addEventListener("submit", (event) => {
  event.preventDefault();
  moves = moves.then(() => attempt("table", "seating", async () => sitAt(await newTable())));
});
moves = attempt("table", "seating", async () => {
  const catalog = await ask("catalog");
  fill(byId("table"), OPTIONS.map((name) => optionField(catalog, name, seat.options, (key, value) => (seat.options[key] = value))));
  await sitAt(await (seat.key ? ask(`tables/${seat.key}`).catch(newTable) : newTable()));
});
