// The panel of systems: those that this browser keeps, and the examples and built-ins to start from.

import { ask } from "../api.js";
import { appliesTo, catalog, gameOf } from "../catalog.js";
import { byId, h, redraw } from "../dom.js";
import { attempt } from "../errors.js";
import { describe } from "./describe.js";
import { asOpened } from "./files.js";
import { remember } from "./history.js";
import { forget, keptSystem, markedApart, nameOf, newSystem, ownSystems, restore } from "./kept.js";
import { spoken } from "./words.js";
import { EXAMPLE, firstBet, startFrom, switchTo, take, work } from "./work.js";

let examples = [];

function show(open) {
  byId("gallery").hidden = !open;
  byId("systems").setAttribute("aria-expanded", open);
  drawGallery();
}

/** Return the handler of a button that puts a system in hand and closes the panel. */
const opening = (open) => () => {
  open();
  show(false);
  byId("systems").focus();
};

function duplicate(system) {
  const copy = markedApart(newSystem(system));
  if (!copy.builtIn && copy.draft.name) [copy.draft.name, copy.mark] = [copy.draft.name.slice(0, 185) + copy.mark, ""];
  switchTo(copy);
}

/** Delete a system, and return the step that brings it back. */
function remove(id) {
  const system = keptSystem(id);
  const inHand = id === work.id;
  if (inHand) take(ownSystems().find((other) => other.id !== id) ?? newSystem(EXAMPLE, true));
  forget(id);
  drawGallery();
  return () => {
    const restored = system && restore(system);
    if (restored && inHand) take(restored);
    drawGallery();
    return () => remove(restored?.id);
  };
}

function setUpOf({ options, game, changed }) {
  const amounts = ["bankroll", "unit", "goal", "stop_loss"].filter((name) => options[name]).map((name) => `${catalog.labels[name]} ${options[name]}`);
  const when = new Date(changed).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  return [game && (game.bets ? game.name || "your game" : Object.fromEntries(catalog.menus.game)[game]), ...amounts, `changed ${when}`].filter(Boolean).join(" · ");
}

function keptRow(system) {
  const [name, inHand] = [nameOf(system), system.id === work.id];
  const button = (words, onclick, disabled) => h("button", { onclick, disabled, "aria-label": `${words} ${name}` }, words);
  return h(
    "li",
    { "data-key": system.id },
    h("span", {}, h("b", {}, name), inHand && spoken(" (on the felt now)"), h("small", {}, describe(system)), h("small", {}, setUpOf(system))),
    button("Open", opening(() => switchTo(system)), inHand),
    button("Duplicate", opening(() => duplicate(system))),
    button("Delete", () => remember(remove(system.id), `Deleted “${name}”.`)),
  );
}

const starter = (name, about, content) => h("li", {}, h("button", { onclick: opening(() => startFrom(content(), true)) }, name, h("small", {}, about)));

function builtInStarter({ name, title, rule, progression }) {
  const draft = { bets: [[work.game ? firstBet() : "red", 1]], progression: progression ? { name } : EXAMPLE.draft.progression };
  return starter(title, spoken(rule), () => ({ draft, builtIn: progression ? null : name, options: work.options, game: work.game }));
}

/** Return the examples that need no file. Those for a pay table follow its first two bets. */
function tableStarters() {
  const from = gameOf(work).table ? gameOf(work).bets.slice(0, 2) : [firstBet()];
  const [first, second = first] = from;
  const it = gameOf(work).bets.length > 1 ? first : spoken("a spin");
  const onPick = (source) => ({ bets: [["next bet", 1]], picks: { "next bet": { from: source, by: "latest" } }, progression: { name: "flat" } });
  const drafts = [
    [work.game === "baccarat" ? "Follow the shoe" : "Follow the winner", `Bet on whichever of ${first} and ${second} won last.`, onPick(from)],
    ["Against the last winner", `Bet on ${second} after ${first} wins, and the other way round.`, onPick([[[first], [second]], [[second], [first]]])],
    ["Wait, then double", `Sit out until ${it} would have lost three times in a row, then play a Martingale.`, { bets: [[first, 1]], progression: { name: "martingale" }, wait: { misses: 3 } }],
    ["Double three times at most", "Stakes of 1, 2, 4 and 8 on losses, and then back to 1.", { bets: [[first, 1]], progression: [1, 2, 4, 8] }],
    ["Three wins and leave", "Flat bets, until three wins come in a row.", { bets: [[first, 1]], progression: { name: "flat" }, rules: [{ if: [">=", ["win streak"], 3], leave: true }] }],
  ];
  return drafts.slice(from.length > 1 ? 0 : 2).map(([name, about, draft]) => starter(name, about, () => ({ draft: { name, ...draft }, options: work.options, game: work.game })));
}

export function drawGallery() {
  if (byId("gallery").hidden) return;
  const kept = ownSystems();
  redraw(byId("kept"), kept.length ? kept.map(keptRow) : h("li", { class: "quiet" }, "None yet. A system is kept from the moment you change it."));
  const files = examples.filter(({ game }) => game === (work.game ?? null)).map((example) => starter(example.name, example.about, () => asOpened(example)));
  redraw(byId("examples"), files, work.game && !gameOf(work).has_point && tableStarters());
  redraw(byId("built-ins"), catalog.systems.filter(appliesTo(work)).map(builtInStarter));
}

export function toggleGallery() {
  show(byId("gallery").hidden);
  if (examples.length) return;
  attempt("gallery", "gallery", async () => {
    examples = await ask("examples");
    drawGallery();
  });
}
