// The workbench: joins the editors, the work and the answers.

import { showReadings } from "../amounts.js";
import { loadCatalog } from "../catalog.js";
import { byId } from "../dom.js";
import { attempt, clearErrors } from "../errors.js";
import { watchGestures } from "../gestures.js";
import { loadLarge } from "../saved.js";
import { isUntaken } from "../typing.js";
import { Answer } from "./answer.js";
import { Backtest } from "./backtest.js";
import { Chips } from "./chips.js";
import { discardText, downloadReport, downloadSystem, keepText, openSystem, showText, useText } from "./files.js";
import { drawGallery, toggleGallery } from "./gallery.js";
import { drawGame } from "./game.js";
import { redo, undo } from "./history.js";
import { pointToOtherPort } from "./kept.js";
import { drawPins, pin, renewPins, showPins } from "./pins.js";
import { offerBetsOf } from "./rules/bets.js";
import { drawRules } from "./rules/card.js";
import { drawOptions } from "./session.js";
import { offerToShare, startSharing } from "./share.js";
import { drawStages } from "./stages.js";
import { drawSystem } from "./system.js";
import { Watch } from "./watch.js";
import { showUsage, takeUsage } from "./usage.js";
import { offerOtherValues } from "./values.js";
import { showWorst } from "./worst.js";
import { EXAMPLE, edit, onChange, resume, startFrom, store, work } from "./work.js";

function drawName() {
  byId("name").value = byId("name").defaultValue = work.builtIn ? "" : (work.draft.name ?? "");
  byId("name").placeholder = work.title ?? "";
  byId("name").disabled = byId("download").disabled = !!work.builtIn;
}

/** Undo and Pin may have had nothing to act on until a box was typed in, and a click on them takes what was typed. */
function offerButtons() {
  for (const id of ["undo", "undo-nearby", "pin"]) byId(id).disabled = false;
}

function picker(button, input, use) {
  byId(button).addEventListener("click", () => byId(input).click());
  byId(input).addEventListener("change", async ({ target }) => {
    if (target.files.length) await use(target.files[0]);
    target.value = "";
  });
}

function listen(backtest, watch) {
  const clicks = {
    undo,
    redo,
    "undo-nearby": undo,
    systems: toggleGallery,
    pin,
    "watch-toggle": () => watch.toggle(),
    download: downloadSystem,
    report: downloadReport,
    example: () => startFrom(EXAMPLE, true),
    apply: useText,
    discard: discardText,
  };
  watchGestures(undo, redo);
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("name").onchange = ({ target }) => edit(() => ([work.draft.name, work.mark] = [target.value.trim() || undefined, ""]));
  byId("text").addEventListener("input", keepText);
  byId("as-text").addEventListener("toggle", showText);
  byId("worst").addEventListener("toggle", () => showWorst());
  picker("open", "system-file", openSystem);
  picker("choose-spins", "spins-file", (file) => backtest.use(file));
  addEventListener("input", ({ target }) => isUntaken(target) && offerButtons());
  addEventListener("storage", () => [drawPins, drawGallery].forEach((draw) => draw()));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    if (/\.(toml(\.txt)?|py)$/i.test(file.name)) openSystem(file);
    else backtest.use(file);
  });
}

attempt("page", "answer", async () => {
  const [spins] = await Promise.all([loadLarge("spins"), loadCatalog()]);
  const chips = new Chips((wheel) => offerBetsOf(wheel) && [drawRules(), showUsage()]);
  const watch = new Watch(chips);
  const backtest = new Backtest(spins);
  const answer = new Answer((found) => {
    showPins(found);
    takeUsage(found);
    showWorst(!!found);
    offerToShare(found);
    if (!found) return backtest.drop();
    byId("name").placeholder = work.title = found.name;
    work.rules = found.rules;
    store();
    drawGallery();
    backtest.run();
  });
  onChange(() => {
    answer.refresh(); // first, so that the service works while the page redraws
    clearErrors("file");
    for (const draw of [drawSystem, drawStages, drawRules, showUsage, drawName, drawOptions, drawGame, drawGallery, showText]) draw();
    chips.refresh();
    backtest.draw();
    watch.refresh();
    answer.markMistakes();
    showReadings();
  });
  listen(backtest, watch);
  offerOtherValues();
  pointToOtherPort();
  resume();
  startSharing();
  renewPins();
});
