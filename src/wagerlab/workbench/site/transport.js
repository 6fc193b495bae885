// Reaching the service on the static site, where it is one Web Worker. This takes the place of js/transport.js.
//
// A short request goes before a long one, and a newer long one before an older. One that has to give way
// is stopped, and begins again when its turn comes back.

import { h } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { READY } from "./ready.js";

export const UNANSWERED = "The calculator could not be loaded. Check your connection; nothing here is lost.";

const LONG = ["analyze", "worst", "values", "report", "backtest", "hint", "review"];
const GRACE = 3000; // milliseconds for which unwanted work may go on before its worker is replaced
const STOPPED = JSON.stringify({ errors: [{ field: null, message: "The calculation stopped, perhaps for lack of memory. Try fewer rounds or a larger unit. Nothing of yours is lost." }] });

const jobs = new Set(); // that are wanted, oldest first
let worker = null;
let isReady = false;
let running = null; // the `job` that the worker has, its `ticket`, and a `timer` once nobody wants it

function showLoading(percent) {
  const words = percent < 100 ? "Loading the calculator" : "Starting the calculator";
  notify("loading", [`${words}… `, h("progress", { "aria-label": words, max: 100, value: percent < 100 && percent })]);
}

function start() {
  showLoading(0);
  worker = new Worker(new URL("../python/worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => [event.preventDefault(), hear({ broken: true })];
}

function release() {
  URL.revokeObjectURL(running?.ticket);
  clearTimeout(running?.timer);
  running = null;
}

function discard() {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  [worker, isReady] = [null, false];
  dismiss("loading");
  release();
}

function replace() {
  discard();
  start();
}

function finish(job) {
  jobs.delete(job);
  job.wake();
}

function hear({ loaded, ready, line, done, spent, starved, broken }) {
  const job = running?.job;
  if (loaded) return showLoading(loaded);
  if (line) {
    job.lines.push(line);
    return line.startsWith('{"estimate"') ? job.wake() : finish(job);
  }
  if (ready) {
    isReady = true;
    dismiss("loading");
    navigator.serviceWorker?.register("offline.js").catch(() => {}); // only now, so that nothing is fetched twice
  }
  if (done) release();
  if (broken && job) hear({ line: STOPPED });
  if (broken && !isReady) jobs.forEach(finish);
  if (broken) discard();
  if (starved || (spent && !(isReady && jobs.size))) replace();
  schedule();
}

function schedule() {
  const next = [...jobs].find(({ route }) => !LONG.includes(route)) ?? [...jobs].at(-1);
  if (running) {
    if (running.job !== next) URL.revokeObjectURL(running.ticket);
    if (!jobs.has(running.job)) running.timer ??= setTimeout(replace, GRACE);
  } else if (next && isReady) {
    running = { job: next, ticket: URL.createObjectURL(new Blob(["wanted"])) };
    worker.postMessage({ route: next.route, body: next.body, ticket: running.ticket });
  } else if (next && !worker) start();
}

/** Yield the service's lines of JSON for a request, until `signal` stops its work. */
export async function* replies(route, body, signal) {
  const prepared = READY[`${route} ${body}`];
  if (prepared) return yield prepared;
  const job = { route, body, lines: [], wake() {} };
  jobs.add(job);
  signal?.addEventListener("abort", () => [finish(job), queueMicrotask(schedule)]);
  queueMicrotask(schedule); // once all the requests of one edit are in
  while (job.lines.length || jobs.has(job)) {
    if (job.lines.length) yield job.lines.shift();
    else await new Promise((resolve) => (job.wake = resolve));
  }
}

start();
