// The craps layout: a box for each bet, the numbers with the puck and the come bets that stand on them, and the rolls.

import { fill, h } from "../dom.js";
import { resultList } from "./pay_table.js";

const POINTS = [4, 5, 6, 8, 9, 10];
const LINES = { "dont-come": "Don't come", come: "Come", field: "Field", "dont-pass": "Don't pass", pass: "Pass line" };
const CENTRE = ["hard 4", "hard 6", "hard 8", "hard 10", "2", "3", "11", "12", "any 7", "any craps"];
const ON_A_NUMBER = { come: "come", "come odds": "odds", "dont-come": "don't", "dont-come odds": "odds" };
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // places in a grid of nine

const die = (face) => h("span", { class: "die" }, Array.from({ length: 9 }, (_, at) => h("i", { class: PIPS[face - 1].includes(at) && "pip" })));
export const drawDice = (dice) => h("span", { class: "dice", role: "img", "aria-label": dice.join(" and ") }, dice.map(die));

/** Takes the service's account of the table, and returns a part of the board. A `point` is 0 when off, and comes only during play. */
export function crapsTable({ bets, results }) {
  const boxes = new Map(bets.map(({ name }) => [name, h("div", { class: "box", "data-bet": name })]));
  const heads = POINTS.map((number) => h("div", { class: "head", "data-pocket": number }));
  const state = h("p", { class: "come-out" });
  const rolls = resultList(results);
  const print = ({ name, pays }) => {
    const [kind, number] = name.split(" ");
    if (number === "odds") return [h("b", {}, "Odds")];
    if (name === "field") return [h("b", {}, LINES.field), h("small", {}, "2 · 3 · 4 · 9 · 10 · 11 · 12")];
    if (name in LINES) return [h("b", {}, LINES[name])];
    return CENTRE.includes(name) ? [h("b", {}, name), h("small", {}, pays)] : [h("b", {}, kind)];
  };
  const show = ({ chips, nets, point }) => {
    const pile = (name) => chips.filter(({ bet }) => bet === name).map(({ amount }) => h("span", { class: "pile", "data-chip": name }, amount));
    for (const bet of bets) {
      const piles = [pile(bet.name), bet.name.includes("pass") && pile(`${bet.name} (${point})`)];
      fill(boxes.get(bet.name), h("span", {}, print(bet)), piles);
      boxes.get(bet.name).ariaLabel = [bet.name, ...piles.flat().filter(Boolean).map(({ textContent }) => `${textContent} staked`)].join(", ");
    }
    POINTS.forEach((number, at) => {
      const standing = Object.entries(ON_A_NUMBER).flatMap(([kind, words]) => pile(`${kind} (${number})`).map((chip) => h("small", {}, words, chip)));
      fill(heads[at], h("b", {}, number), number === point && h("span", { class: "puck on" }, "On"), standing);
    });
    fill(state, point > 0 && `The point is ${point}.`, point === 0 && [h("span", { class: "puck" }, "Off"), "The next roll is a come-out roll."]);
    rolls.show(nets);
  };
  const part = (kind, names) => h("div", { class: kind }, names.map((name) => boxes.get(name)));
  const numbers = h("div", { class: "numbers" }, heads, ["place", "buy", "lay"].flatMap((kind) => POINTS.map((number) => boxes.get(`${kind} ${number}`))));
  const lines = part("lines", Object.keys(LINES).flatMap((name) => [name, `${name} odds`]));
  return { show, drawing: h("div", { class: "pay-table craps" }, state, numbers, lines, part("centre", CENTRE), rolls.list) };
}
