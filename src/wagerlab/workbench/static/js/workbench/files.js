// Opening a system file, saving it or its report, and the box in which its text can be edited.

import { Latest, ask, refusal, upload } from "../api.js";
import { byId, h, setValue } from "../dom.js";
import { attempt, attemptInView } from "../errors.js";
import { notify } from "../notices.js";
import { spoken } from "./words.js";
import { edit, question, startFrom, type, work } from "./work.js";

const MOST_BYTES = 500_000;
const latestText = new Latest();
let shownFor = ""; // the work whose text is in the box
let shownText = "";

const firstLine = (text) => text.split("\n", 1)[0];

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Return the content of a system from a file as the service opened it. Without a command it keeps the options. */
export const asOpened = ({ draft, text, options, game }, name) => ({
  builtIn: null,
  draft,
  game,
  options: options ?? work.options,
  opened: { name, text },
});

/** Return the text of the opened file, into which the service writes any edits, so that its comments stay. */
const ownText = () => (work.builtIn ? undefined : work.opened?.text);

async function read(file, place) {
  const opened = await ask("open", { ...(await upload(file, MOST_BYTES)), game: work.game }).catch(async (refused) => {
    for (const error of refused.errors) error.field = place;
    if (place !== "file" || refused.unanswered) throw refused;
    const mayHoldSpins = !/\.(toml|py)\b/i.test(file.name) && !(await file.text()).includes("=");
    if (mayHoldSpins) throw refusal(`${file.name} ${spoken("is not a system file. If it holds spins, choose it under “Backtest on recorded spins”.")}`, place);
    refused.errors.unshift({ field: place, message: `${file.name} cannot be opened.` });
    throw refused;
  });
  if (opened.unused?.length) notify("unused", `The page has not used this part of the file's command, so its figures may differ: ${opened.unused.join(" ")}`);
  return opened;
}

/** Open a system file as a system of its own, or a game file as the pay table of the one in hand. */
export const openSystem = (file) =>
  attemptInView("file", "file", async () => {
    const opened = await read(file, "file");
    if (opened.draft) startFrom(asOpened(opened, file.name));
    else edit(() => Object.assign(work, { game: opened.game, options: { ...work.options, ...opened.options } }));
  });

export const useText = () =>
  attemptInView("file", "text", async () => {
    const text = byId("text").value;
    const file = await read(new File([text], "system.toml"), "text");
    if (!file.draft) throw refusal("This is a game, not a system. Save it as a file and open that.", "text");
    // The fields may have changed since the command was written, so it counts only if it was edited.
    if (firstLine(text) === (work.typed?.firstLine ?? firstLine(shownText))) file.options = null;
    edit(() => Object.assign(work, asOpened(file, work.opened?.name), { stage: 0, typed: null }));
  });

export function keepText() {
  latestText.drop();
  const text = byId("text").value;
  type(() => (work.typed = text === shownText ? null : { text, firstLine: work.typed?.firstLine ?? firstLine(shownText) }));
}

export const discardText = () => edit(() => (work.typed = null));

export function requireTextInUse(done = "downloaded") {
  if (!work.typed) return;
  byId("as-text").open = true;
  throw refusal(`Nothing was ${done}, because this text is not in use yet. Use it or discard it first.`, "text");
}

export const downloadSystem = () =>
  attemptInView("file", "file", async () => {
    requireTextInUse();
    const { name, text } = await ask("file", { ...question(), text: ownText() });
    download(name, text, "application/toml");
  });

export const downloadGame = () =>
  attemptInView("file", "game", async () => {
    const { name, text } = await ask("game-file", { game: work.game });
    download(name, text, "application/toml");
  });

export async function downloadReport() {
  const button = byId("report");
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await attemptInView("file", "answer", async () => {
    requireTextInUse();
    download("wagerlab-report.html", await ask("report", question()), "text/html");
  });
  button.ariaBusy = "false";
}

async function writtenText() {
  const own = ownText();
  const written = await latestText.ask("file", { ...question(), text: own }).catch((refused) => {
    if (refused.unanswered) throw refused;
    return { text: `# ${refused.message}\n${own ? `# Until that is put right, here is the file as it was opened.\n${own}` : ""}` };
  });
  const hadNoCommand = own && written.text === `${firstLine(written.text)}\n${own}`;
  return hadNoCommand ? own : written.text;
}

/** Show what was typed in the box, or else the text of the system in hand. */
export function showText() {
  for (const id of ["unused-text", "discard"]) byId(id).hidden = !work.typed;
  const wanted = work.typed || !byId("as-text").open ? "" : JSON.stringify([question(), ownText()]);
  if (work.typed) setValue(byId("text"), work.typed.text);
  if (wanted === shownFor) return;
  shownFor = wanted;
  latestText.drop();
  if (wanted) attempt("text", "text", async () => setValue(byId("text"), (shownText = await writtenText())));
}
