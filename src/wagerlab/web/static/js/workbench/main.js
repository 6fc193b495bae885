// The workbench: joins the editors, the work and the answers.

import { ask } from "../api.js";
import { byId, fill } from "../dom.js";
import { attempt, clearErrors } from "../errors.js";
import { optionField } from "../options.js";
import { Answer } from "./answer.js";
import { Backtest } from "./backtest.js";
import { Chips } from "./chips.js";
import { downloadReport, downloadSystem, openSystem, showText } from "./files.js";
import { showPins } from "./pins.js";
import { drawStages } from "./stages.js";
import { drawSystem } from "./system.js";
import { EXAMPLE, announce, canUndo, onChange, replace, type, undo, work } from "./work.js";

const OPTIONS = {
  session: ["bankroll", "unit", "goal", "stop_loss", "rounds"],
  table: ["wheel", "zero_rule", "table_min", "table_max", "table_limit", "over_max", "when_short"],
};

function drawOptions(catalog) {
  const change = (name, value) => type(() => (work.options[name] = value));
  for (const [id, names] of Object.entries(OPTIONS)) fill(byId(id), names.map((name) => optionField(catalog, name, work.options, change)));
  Object.assign(byId("name"), { value: work.builtIn ? "" : (work.draft.name ?? ""), disabled: !!work.builtIn });
  byId("download").disabled = !!work.builtIn;
}

function picker(button, input, use) {
  byId(button).addEventListener("click", () => byId(input).click());
  byId(input).addEventListener("change", async ({ target }) => {
    if (target.files.length) await use(target.files[0]);
    target.value = "";
  });
}

function listen(backtest) {
  const clicks = {
    undo,
    download: downloadSystem,
    report: downloadReport,
    example: () => replace(EXAMPLE),
    apply: () => openSystem(new File([byId("text").value], "system.toml"), "text"),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("name").addEventListener("input", ({ target }) => type(() => (work.draft.name = target.value || undefined)));
  byId("as-text").addEventListener("toggle", showText);
  picker("open", "system-file", openSystem);
  picker("choose-spins", "spins-file", (file) => backtest.use(file));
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
  const catalog = await ask("catalog");
  const chips = new Chips(catalog);
  const backtest = new Backtest(catalog);
  const answer = new Answer((found) => {
    showPins(found);
    if (!found) return backtest.drop();
    byId("name").placeholder = found.name;
    backtest.run();
  });
  onChange((redraw) => {
    if (answer.refresh(!redraw)) showText(); // first, so that the server works while the page redraws
    if (redraw) {
      drawSystem(catalog);
      drawStages();
      drawOptions(catalog);
      chips.draw();
    }
    byId("undo").disabled = !canUndo();
    clearErrors("file");
    chips.refresh();
  });
  listen(backtest);
  announce(true);
});
