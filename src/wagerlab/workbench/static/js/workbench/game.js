// The choice of game, its house rules, and the boxes of a pay table of one's own.

import { refusal } from "../api.js";
import { catalog, gameOf } from "../catalog.js";
import { byId, h, redraw } from "../dom.js";
import { clearErrors, showErrors } from "../errors.js";
import { naming, selectField, textField } from "../fields.js";
import { notify } from "../notices.js";
import { downloadGame } from "./files.js";
import { ownSystems } from "./kept.js";
import { unitsOf } from "./rules/chip.js";
import { counters, keyOf, picks, rename } from "./rules/names.js";
import { inRounds } from "./words.js";
import { edit, firstBet, work } from "./work.js";

const OWN = "own";
const FIRST_TABLE = { name: "", results: [["heads", "49"], ["tails", "51"]], bets: [["heads", ["1", ""]], ["tails", ["", "0.9"]]] };
export const chosenGame = () => (work.game?.bets ? OWN : (work.game ?? ""));
const layouts = () => work.draft.stages ?? [work.draft];

/** Change the game. The chips and picks of the last one, and a table of one's own, are there on coming back. */
function choose(name) {
  const shelf = (work.shelf ??= {});
  shelf[`game ${chosenGame()}`] = structuredClone({ game: work.game, on: work.options.on, pace: work.options.pace, picks: work.draft.picks, bets: layouts().map(({ bets }) => bets) });
  const earlier = shelf[`game ${name}`];
  const last = gameOf(work);
  const from = structuredClone(last.table ?? FIRST_TABLE);
  const made = !work.game && ownSystems().find(({ game }) => game?.bets)?.game; // the last table of one's own, in any system
  work.game = name === OWN ? (earlier?.game ?? (made || { ...from, name: "" })) : name || null;
  Object.assign(work.options, { on: earlier?.on, pace: earlier?.pace });
  for (const { field, opening } of gameOf(work).rules) if (opening) work.options[field] ??= opening;
  const isBet = (bet) => gameOf(work).bets?.includes(bet) || (last.any_multiple && gameOf(work).any_multiple);
  if (earlier?.picks) work.draft.picks = structuredClone(earlier.picks);
  else if (earlier) delete work.draft.picks;
  const changes = earlier ? [] : picks().filter((pick) => refit(pick, isBet)).map((pick) => `“${pick}” now chooses among this game's bets`);
  const isOffered = ([bet]) => Object.hasOwn(work.draft.picks ?? {}, bet) || isBet(bet);
  layouts().forEach((part, at) => {
    if (part.bets && earlier?.bets[at]) return (part.bets = structuredClone(earlier.bets[at]));
    const [kept, lost] = [part.bets?.filter(isOffered), part.bets?.filter((chip) => !isOffered(chip))];
    if (!lost?.length) return;
    part.bets = kept.length ? kept : [[firstBet(), last.has_point ? unitsOf(lost[0][1]) : lost[0][1]]];
    const left = lost.slice(kept.length ? 0 : 1);
    if (left.length) changes.push(`the chips on ${left.slice(0, 3).map(([bet]) => bet).join(", ")}${left.length > 3 ? " and more" : ""} are left off`);
  });
  if (changes.length) notify("game", `In this game ${[...new Set(changes)].join(", and ")}. Going back to the last game brings back what it had.`);
}

/** Make a pick that names what the game lacks choose among the game's first two bets. Return whether it had to. */
function refit(name, isBet) {
  const { from, within, outside, touching, zero, apart, ...rest } = work.draft.picks[name];
  const named = [from, within, outside, touching].flat(3).filter(Boolean);
  if (!zero && named.every((bet) => isBet(bet) || picks().includes(bet))) return false;
  work.draft.picks[name] = { from: gameOf(work).bets?.slice(0, 2) ?? ["colours"], ...rest };
  return true;
}

export function gameField() {
  const games = [["", "Roulette"], ...catalog.menus.game, [OWN, "Your own"]];
  const change = (name) => {
    edit(() => choose(name));
    if (name === OWN) byId("pay-table").scrollIntoView({ block: "nearest" });
  };
  return selectField("game-choice", "Game", chosenGame(), change, games);
}

/** A menu also offers the value that a file or a link has brought. */
function houseField({ field, label, default: usual, choices, wanted }) {
  const [value, change] = [work.options[field], (text) => edit(() => (work.options[field] = text))];
  if (choices.length) return selectField(field, label, value ?? usual, change, value && !choices.some(([key]) => key === value) ? [...choices, [value, value]] : choices);
  const box = textField(field, label, value, change, { placeholder: usual });
  box.querySelector("input").dataset.number = "";
  box.append(h("small", {}, `Type ${wanted}.`));
  return box;
}

function freeName(rows, stem) {
  let number = rows.length + 1;
  while (rows.some(([name]) => name === `${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** Rename a bet with all that names it. A name that means something else would mix the two up. */
function renameBet(row, name, place) {
  const others = [...work.game.bets.filter((other) => other !== row).map(([bet]) => bet), ...counters(), ...picks(), "stake", "step"].map(keyOf);
  if (!name || others.includes(keyOf(name))) {
    return showErrors("bet-name", refusal(`${name ? `“${name}” is in use` : "A bet needs a name"}, so this is still “${row[0]}”.`), place);
  }
  edit(() => {
    if (!others.includes(keyOf(row[0]))) rename(row[0], name);
    row[0] = name;
  });
  return true;
}

function ownTable({ name, results, bets }) {
  const field = (words, label, value, more, place) => h("label", { "data-field": place }, h("small", {}, words), h("input", { "aria-label": label, value, maxlength: 60, autocomplete: "off", ...more }));
  const setting = (list, at) => ({ onchange: ({ target }) => edit(() => (list[at] = target.value)) });
  const number = (list, at) => ({ ...setting(list, at), "data-number": true });
  const remove = (label, list, change) => h("button", { "aria-label": `Remove ${label}`, disabled: list.length < 2, onclick: () => edit(change) }, "✕");
  const resultRow = (row, at) =>
    h(
      "li",
      { "data-field": `game.results.${at}` },
      h("div", {}, field("Result", `Result ${at + 1}`, row[0], setting(row, 0)), field("Weight", `Weight of ${row[0]}`, row[1], number(row, 1), row[0].trim() && `game.results.${at}`)),
      remove(`the result ${row[0]}`, results, () => [results, ...bets.map(([, odds]) => odds)].forEach((list) => list.splice(at, 1))),
    );
  const oddsFields = ([bet, odds], at) => results.map(([result], column) => field(`on ${result}`, `What ${bet} pays on ${result}`, odds[column], { ...number(odds, column), placeholder: "loses" }, `game.bets.${at}.${column}`));
  const betRow = (row, at) =>
    h(
      "li",
      { "data-field": `game.bets.${at}` },
      h("div", {}, field("Bet", `Bet ${at + 1}`, row[0], { onchange: naming((to) => renameBet(row, to, `game.bets.${at}`)) }), oddsFields(row, at)),
      remove(`the bet ${row[0]}`, bets, () => bets.splice(at, 1)),
    );
  const addResult = () => [results.push([freeName(results, "result"), "1"]), bets.forEach(([, odds]) => odds.push(""))];
  const addBet = () => bets.push([freeName(bets, "bet"), results.map((_, at) => (at ? "" : "1"))]);
  return [
    h("div", { class: "fields" }, textField("game-name", "The game's name", name, (text) => edit(() => (work.game.name = text)), { placeholder: "your game" })),
    h("h3", {}, "What can come"),
    h("ul", { class: "pay-rows", "data-field": "game.results" }, results.map(resultRow)),
    h("p", { class: "quiet" }, "A weight says how often a result comes beside the others: 49 and 51 are 49% and 51%."),
    h("h3", {}, "What each bet pays, to 1"),
    h("ul", { class: "pay-rows", "data-field": "game.bets" }, bets.map(betRow)),
    h("p", { class: "quiet" }, "1 is even money, and 0 gives the stake back. Fractions such as 7/6 will do."),
    h(
      "div",
      { class: "buttons" },
      h("button", { id: "add-result", onclick: () => edit(addResult) }, "+ Result"),
      h("button", { id: "add-bet", onclick: () => edit(addBet) }, "+ Bet"),
      h("button", { id: "download-game", onclick: downloadGame }, "Download game file"),
    ),
  ];
}

export function drawGame() {
  clearErrors("bet-name");
  redraw(byId("pay-table"), work.game?.bets && ownTable(work.game));
  redraw(byId("house"), gameOf(work).rules.map(houseField));
  byId("by-round").textContent = inRounds("Your bankroll, round by round");
  byId("of-a-wheel").hidden = !!work.game;
}
