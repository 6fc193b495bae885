// A game that has a pay table in place of a wheel: a box for each bet, and what each result would net.

import { fill, h } from "../dom.js";

const RARE = 0.001; // results that are left off a raised bet's list, as blackjack has many ways to end a split

export const edgeWords = (edge) => (edge < 0 ? `your edge ${(-100 * edge).toFixed(2)}%` : `house edge ${(100 * edge).toFixed(2)}%`);

/** Return a list of a game's results, and what shows the net of each in it. */
export function resultList(results) {
  const cells = results.map(({ result }) => h("li", { "data-pocket": result }));
  const show = (nets) => results.forEach(({ result }, at) => fill(cells[at], result, Object.hasOwn(nets, result) && h("b", {}, nets[result])));
  return { show, list: h("ul", { "aria-label": "The results, and what each nets" }, cells) };
}

function paysWords({ payouts, pays, times }) {
  if (times) return `pays ${pays} to 1 on most wins`;
  const odds = payouts.filter(({ pays }) => pays > 0).map(({ pays }) => Number(pays.toFixed(4))).sort((a, b) => a - b);
  return odds.length ? `pays ${odds.length > 3 ? `from ${odds[0]} up to ${odds.at(-1)}` : odds.join(" or ")} to 1` : "never wins";
}

/** Takes the service's account of the game, and returns a part of the board. */
export function payTable({ bets, results }) {
  const boxes = bets.map(({ name }) => h("div", { class: "box", "data-bet": name }));
  const { list, show: showNets } = resultList(results.filter(({ chance }) => !bets[0].times || bets.length > 1 || chance >= RARE));
  const show = ({ chips, nets }) => {
    bets.forEach((bet, at) => {
      const amount = chips.find((chip) => chip.bet === bet.name)?.amount;
      const terms = [paysWords(bet), `wins ${Number((100 * bet.chance).toPrecision(4))}% of the time`, edgeWords(bet.edge)];
      fill(boxes[at], h("b", {}, bet.name), terms.map((words) => h("small", {}, words)), amount && h("span", { class: "pile", "data-chip": bet.name }, amount));
    });
    showNets(nets);
  };
  return { show, drawing: h("div", { class: "pay-table" }, h("div", { class: "boxes" }, boxes), list) };
}
