// The fields of the session and the table. The less usual ones are folded away until they are wanted.

import { catalog, gameOf } from "../catalog.js";
import { byId, redraw } from "../dom.js";
import { optionField } from "../options.js";
import { inRounds } from "./words.js";
import { edit, hasOption, work } from "./work.js";

const OPTIONS = {
  session: ["bankroll", "unit", "goal", "stop_loss", "rounds", "shooters"],
  table: ["wheel", "zero_rule", "table_min", "table_max", "table_limit", "over_max", "when_short"],
  "more-options": ["trailing_stop", "hard_stop", "hours", "pace", "visits", "inside_min", "inside_max", "outside_min", "outside_max"],
};
const isSet = (name) => hasOption(name) && !!String(work.options[name] ?? "").trim();

/** Return what an empty box stands for. */
function usual(name) {
  if (name === "pace") return gameOf(work).pace ?? "none";
  return name === "rounds" && ["shooters", "hours"].some(isSet) ? (isSet("hours") ? "by the hours" : "no limit") : catalog.defaults[name];
}

/** Hours and rounds both say how long to play, so the one that is typed takes the other's place. */
function change(name, value) {
  work.options[name] = value;
  const other = { hours: "rounds", rounds: "hours" }[name];
  if (other && isSet(name)) delete work.options[other];
}

export function drawOptions() {
  const field = (name) => optionField(name, work.options, (...typed) => edit(() => change(...typed)), usual(name), inRounds(catalog.labels[name]));
  for (const [id, names] of Object.entries(OPTIONS)) redraw(byId(id), names.filter((name) => hasOption(name)).map(field));
  const inUse = OPTIONS["more-options"].filter(isSet).length;
  byId("more-in-use").textContent = inUse ? `${inUse} in use` : "";
}
