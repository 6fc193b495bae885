// The fields of the session and the table. The less usual ones are folded away until they are wanted.

import { byId, redraw } from "../dom.js";
import { optionField } from "../options.js";
import { gameField } from "./game.js";
import { OF_A_WHEEL, edit, work } from "./work.js";

const OPTIONS = {
  session: ["bankroll", "unit", "goal", "stop_loss", "rounds"],
  table: ["wheel", "zero_rule", "table_min", "table_max", "table_limit", "over_max", "when_short"],
  "more-options": ["trailing_stop", "hard_stop", "visits", "inside_min", "inside_max", "outside_min", "outside_max"],
};

export function drawOptions() {
  const change = (name, value) => edit(() => (work.options[name] = value));
  const applies = (name) => !work.game || !OF_A_WHEEL.includes(name);
  for (const [id, names] of Object.entries(OPTIONS)) {
    redraw(byId(id), id === "table" && gameField(), names.filter(applies).map((name) => optionField(name, work.options, change)));
  }
  const inUse = OPTIONS["more-options"].filter((name) => applies(name) && work.options[name]).length;
  byId("more-in-use").textContent = inUse ? `${inUse} in use` : "";
}
