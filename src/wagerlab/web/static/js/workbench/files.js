// Opening a system file, and saving it or its report.

import { Latest, ask, upload } from "../api.js";
import { byId, h } from "../dom.js";
import { attempt } from "../errors.js";
import { question, replace, work } from "./work.js";

const MOST_BYTES = 500_000;
const latestText = new Latest();

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Return the opened file's own text, comments and all, while the system is still what it says. */
const untouched = () => work.opened?.draft === JSON.stringify(work.draft) && work.opened.text;

/** Open a system file, with any mistakes shown at `place`. */
export const openSystem = (file, place = "file") =>
  attempt("file", place, async () => {
    const { draft, text } = await ask("open", await upload(file, MOST_BYTES)).catch((refused) => {
      for (const error of refused.errors ?? []) error.field = place;
      throw refused;
    });
    replace({ builtIn: null, draft, stage: 0, opened: { text, draft: JSON.stringify(draft) } });
  });

export const downloadSystem = () =>
  attempt("file", "file", async () => {
    const own = untouched();
    const { name, text } = await ask("file", question());
    download(name, own || text, "application/toml");
  });

export async function downloadReport() {
  const button = byId("report");
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await attempt("report", "answer", async () => download("wagerlab-report.html", await ask("report", question()), "text/html"));
  button.ariaBusy = "false";
}

export async function showText() {
  const box = byId("text");
  if (!byId("as-text").open) return;
  latestText.drop();
  const written = () => latestText.ask("file", question()).then(({ text }) => text, (refused) => `# ${refused.message}`);
  box.value = (!work.builtIn && untouched()) || (await written());
}
