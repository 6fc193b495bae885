// Roulette: every move goes to the service, in order, and the page shows what comes back.

import { showReadings } from "../amounts.js";
import { loadCatalog } from "../catalog.js";
import { byId, fill, h, redraw, tile } from "../dom.js";
import { attemptInView } from "../errors.js";
import { Board, wheelNamed } from "../felt/board.js";
import { watchGestures } from "../gestures.js";
import { agrees } from "../notices.js";
import { optionField } from "../options.js";
import { loadForTab, saveForTab } from "../saved.js";
import { Game } from "./game.js";
import { Wheel } from "./wheel.js";

const OPTIONS = ["bankroll", "wheel", "zero_rule", "table_min", "table_max", "table_limit"];
const CHIPS = [1, 5, 10, 25, 100];
const game = new Game("roulette", "game.tables");
const options = { ...loadForTab("table")?.options }; // as the form has them
const buttons = document.querySelectorAll("[data-do]");
let shown = null;
let wheel = null;
let waiting = []; // the steps not yet finished, of which the first is under way

const board = new Board(byId("board"), {
  chips: CHIPS,
  place: (bet, amount) => move("stack", `${amount} on ${bet}`),
  remove: (bet) => move("remove", bet),
  help: "Click a number, an edge or a corner.",
});

function say(result, details = "") {
  byId("result").textContent = result;
  byId("details").textContent = details;
}

/** Return the chips of the rack, with the table's minimum in place of the one that is then of least use. */
function rack(minimum) {
  if (!minimum || CHIPS.includes(minimum)) return CHIPS;
  return [...CHIPS.toSpliced(minimum > CHIPS.at(-1) ? 2 : 3, 1), minimum].sort((a, b) => a - b);
}

async function show(table, spun) {
  const drawn = await wheelNamed(table.wheel);
  if (table.key !== shown?.key) {
    wheel = new Wheel(byId("wheel"), drawn.pockets);
    board.offer(rack(Number(table.minimum)), Number(table.minimum) || undefined);
    say("Place your bets.");
  }
  if (spun) {
    say("No more bets.");
    board.mark();
    byId("wheel").scrollIntoView({ block: "nearest" });
  }
  if (spun || table.stale || table.key !== shown?.key) await wheel.turnTo(table.recent[0]?.pocket, spun);
  shown = table;
  for (const button of buttons) button.disabled = table.broke;
  board.show(drawn, table);
  board.mark(table.spin?.pocket);
  const notes = [table.short && `${table.short === 1 ? "A bet is" : `${table.short} bets are`} under the minimum`, table.held && `In prison: ${table.held}`];
  fill(
    byId("standing"),
    tile("Bankroll", table.bankroll, { id: "bankroll" }),
    tile("On the table", table.stake, { id: "stake", note: notes.filter(Boolean).join(". ") }),
    tile("So far", table.change),
    tile("Spins", table.spins),
  );
  byId("limits").textContent = table.limits;
  fill(byId("recent"), table.recent.map(({ pocket, colour }) => h("li", { class: colour, "aria-label": `${pocket} ${colour}` }, pocket)));
  if (table.spin) say(table.spin.result, table.spin.details);
  else if (table.stale) say("Place your bets.");
  if (table.broke) byId("details").textContent += " You have too little left to bet. Sit down at a new table to play on.";
}

const newTable = (chosen) => game.start({ options: { ...chosen } });

/** Show the game that a request gives, or a new one at the same table if it is gone. */
async function showOrStart(table, spun = false) {
  await show(table ?? (await newTable(loadForTab("table")?.options ?? {})), spun);
}

/** Run a step after the others. If it fails or finds that the game has moved on, those behind it are dropped. */
async function inTurn(step) {
  if (waiting.some(({ spins }) => spins) || waiting.push(step) > 1) return;
  byId("standing").ariaBusy = true;
  while (waiting.length) {
    const next = waiting[0];
    const done = await attemptInView("table", next.field ?? "bets", next.run, () => inTurn(next));
    waiting = done && !shown?.stale ? waiting.slice(1) : [];
  }
  byId("standing").ariaBusy = false;
}

function move(action, bets) {
  const run = async () => {
    const table = await game.move({ do: action, bets });
    if (action === "place" && table && !table.stale && byId("line").value === bets) byId("line").value = "";
    await showOrStart(table, action === "spin" && !!table && !table.stale);
  };
  if (shown) inTurn({ run, spins: action === "spin", bets });
}

/** Place the typed line, unless it is blank or already on its way. */
function placeLine() {
  const line = byId("line").value;
  if (line.trim() && !waiting.some(({ bets }) => bets === line)) move("place", line);
}

async function sitDown() {
  const inPlay = shown && !shown.broke && (shown.spins || shown.chips.length);
  const question = `Leave this table? Your bankroll of ${shown?.bankroll} and its history end here.`;
  if (inPlay && !(await agrees(question, "Leave and start anew", "Stay at this table"))) return;
  const run = async () => {
    const table = await newTable(options);
    saveForTab("table", { options });
    await show(table, false);
  };
  inTurn({ run, field: "seating" });
}

function drawOptions() {
  const change = (name, value) => [(options[name] = value), drawOptions()];
  redraw(byId("table"), OPTIONS.map((name) => optionField(name, options, change)));
}

async function open() {
  await loadCatalog();
  drawOptions();
  showReadings();
  await showOrStart(await game.look());
}

watchGestures(() => move("undo"));
for (const button of buttons) {
  button.addEventListener("click", () => {
    if (button.dataset.do === "spin") placeLine();
    move(button.dataset.do);
  });
}
for (const [id, action] of Object.entries({ typed: placeLine, seating: sitDown })) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
inTurn({ run: open, field: "seating" });
