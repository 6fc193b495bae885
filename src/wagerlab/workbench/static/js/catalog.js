// What the service offers to choose from: the built-in systems, and the options' labels, menus and defaults.

import { ask } from "./api.js";

/** Empty until `loadCatalog` has resolved. */
export const catalog = {};

export const loadCatalog = async () => Object.assign(catalog, await ask("catalog"));

/** Return what is known of a system's game: what the service's games.py says of a built-in one, or the same of a table of one's own. */
export function gameOf({ game }) {
  if (game?.bets) return { round: "round", bets: game.bets.map(([name]) => name), rules: [], table: game, may_favour: true };
  return catalog.games[game] ?? { round: "spin", rules: [], pace: catalog.pace };
}

/** Return a test of whether a built-in is of use in a system's game. One that names positions of its own needs a wheel. */
export const appliesTo = (work) => ({ name, any_game }) => {
  const { bets, table, may_favour } = gameOf(work);
  if (name === "kelly") return !!may_favour; // without an edge it stakes nothing
  return !work.game || (any_game && (name !== "random" || (!!table && bets.length > 1)));
};

export const builtInNamed = (name) => catalog.systems.find((system) => system.name === name);
