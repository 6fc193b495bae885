// The bet control: a box and a slider that keep to the range that the server gives.

import { byId } from "../dom.js";

const MOST_STEPS = 1000n;
const [box, slider] = [byId("bet"), byId("slider")];
let [least, most, steps] = [0n, 0n, 0n];

function inRange() {
  const typed = /^\s*\d+\s*$/.test(box.value) ? BigInt(box.value) : least;
  return typed < least ? least : typed > most ? most : typed;
}

function slide() {
  slider.value = most > least ? ((inRange() - least) * steps) / (most - least) : 0;
  slider.ariaValueText = String(inRange());
}

export function setBet(bet) {
  box.value = bet;
  slide();
}

export function setRange(turn) {
  [least, most] = [BigInt(turn.least), BigInt(turn.most)];
  steps = most - least < MOST_STEPS ? most - least : MOST_STEPS;
  slider.max = steps;
  byId("least").textContent = least.toLocaleString("en");
  byId("most").textContent = most.toLocaleString("en");
  setBet(least);
}

export const currentBet = () => String(inRange());

box.addEventListener("input", slide);
box.addEventListener("change", () => setBet(inRange()));
slider.addEventListener("input", () => {
  box.value = slider.ariaValueText = least + (steps && ((most - least) * BigInt(slider.value)) / steps);
});
