// Higher or Lower: the computer's turn is played out, and then the person's moves go to the server.

import { Latest, ask } from "../api.js";
import { byId, calm, fill, h, tile } from "../dom.js";
import { attempt } from "../errors.js";
import { load, save } from "../saved.js";
import { drawCard } from "./card.js";
import { currentBet, setBet, setRange } from "./stake.js";

const PACE = 1100;
const RESULTS = { win: "You win!", loss: "The computer wins.", draw: "It is a draw." };
const seed = new URLSearchParams(location.search).get("seed");
const coach = new Latest();
let key = load("match");
let skipping = false;
let wake = () => {};
let waiting = false;

function say(result, details = "") {
  byId("result").textContent = result;
  byId("details").textContent = details;
}

function offer(...ids) {
  coach.drop();
  for (const id of ["skip", "move", "deal", "ask-review", "review"]) byId(id).hidden = !ids.includes(id);
  byId("advice").textContent = "";
}

function lay(turn, last, more) {
  const place = (kind, card, words) => h("figure", { class: kind }, card, h("figcaption", {}, words));
  fill(
    byId("hand"),
    place("before", last && drawCard(last.before.card), last && "Before"),
    place("now", drawCard(turn?.card), turn && "Showing"),
    place("next", more && drawCard(), more && `${turn.left} to come`),
  );
}

function score(computer, you, { wins, losses, draws }) {
  fill(
    byId("standing"),
    tile("The computer", computer, { id: "computer-points" }),
    tile("You", you, { id: "your-points" }),
    tile("Won · lost · drawn", `${wins} · ${losses} · ${draws}`, { id: "tally" }),
  );
}

const logLine = (move) => h("li", {}, h("span", {}, move.text), h("span", { class: move.change.startsWith("+") ? "good" : "bad" }, move.change), h("b", {}, move.after.points));

function show(match) {
  const { turn, moves, computer, result } = match;
  const target = computer.at(-1).after.points;
  score(target, turn.points, match.tally);
  lay(turn, moves.at(-1), !result);
  fill(byId("computer-log"), computer.map(logLine));
  fill(byId("your-log"), moves.map(logLine));
  byId("cards").value = match.cards;
  say(RESULTS[result] ?? `Higher or lower than ${turn.card.rank}${turn.card.suit}?`, moves.at(-1)?.text ?? `Your turn. Finish above ${target} to win.`);
  offer(...(result ? ["deal", "ask-review"] : ["move"]));
  setRange(turn);
}

async function playOut({ computer, tally }) {
  const pause = () => skipping || new Promise((resolve) => setTimeout((wake = resolve), PACE));
  skipping = calm();
  offer("skip");
  byId("skip").focus();
  for (const id of ["computer-log", "your-log"]) fill(byId(id));
  for (const move of [null, ...computer]) {
    if (skipping) return;
    const turn = move?.after ?? computer[0].before;
    score(turn.points, computer[0].before.points, tally);
    lay(turn, move, turn.left > 0);
    say("The computer's turn", move?.text);
    if (move) byId("computer-log").append(logLine(move));
    await pause();
  }
}

/** Run one step at a time, so that a double click is not two moves. */
async function step(fallback, action) {
  if (waiting) return;
  waiting = true;
  await attempt("match", fallback, action).finally(() => (waiting = false));
}

async function deal() {
  const cards = byId("cards").value;
  const first = () => ask("matches", { cards, seed });
  const match = await (key ? ask(`matches/${key}/again`, { cards }).catch(first) : first());
  save("match", (key = match.key ?? key));
  await playOut(match);
  show(match);
  byId("higher").focus();
}

byId("deal").addEventListener("submit", (event) => {
  event.preventDefault();
  step("cards", deal);
});
byId("skip").addEventListener("click", () => {
  skipping = true;
  wake();
});
for (const guess of ["higher", "lower"]) {
  const play = async () => {
    const match = await ask(`matches/${key}`, { guess, bet: currentBet() });
    show(match);
    if (match.result) byId("deal").querySelector("button").focus();
  };
  byId(guess).addEventListener("click", () => step("bet", play));
}
byId("hint").addEventListener("click", () =>
  attempt("match", "bet", async () => {
    byId("advice").textContent = "The coach is thinking…";
    const hint = await coach.ask(`matches/${key}/hint`, {});
    byId("advice").textContent = hint.text;
    setBet(hint.bet);
    byId(hint.guess).focus();
  }),
);
byId("ask-review").addEventListener("click", () =>
  attempt("match", "cards", async () => {
    const { html } = await coach.ask(`matches/${key}/review`, {});
    Object.assign(byId("review"), { innerHTML: html, hidden: false });
  }),
);

const kept = key && (await ask(`matches/${key}`).catch(() => null));
if (kept) show(kept);
else {
  byId("cards").value = 5;
  lay();
  say("Higher or Lower", "Bet on whether each next card is higher or lower, and finish with more points than the computer. Aces are low, and two cards of one suit earn a bonus.");
}
