// The service on Pyodide, in a Web Worker. It takes one request at a time from transport.js, and says:
//   loaded  the percentage of its files that has come     ready  it can take a request
//   line    a line of the reply                           done   the request is over
//   spent   a new worker should take its place            broken it has failed
//   starved its memory ran out, so even a small request may fail

import { startPython } from "./python.js";

const MOST_MEMORY = 2 ** 30;
const BLOATED = 300 * 2 ** 20; // WebAssembly never gives memory back
const PAGE = 2 ** 16;

// Refused memory is a MemoryError in Python. Left to itself, a browser may close the whole tab.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE > MOST_MEMORY) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

function fail(error) {
  console.error(error);
  postMessage({ broken: true });
  return new Promise(() => {}); // the page ends this worker
}

/**
 * A busy worker gets no messages, and shared memory needs headers that a static host may not send.
 * So each request comes with a ticket, the address of a blob, which the page revokes to stop the work.
 */
function isValid(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

async function start() {
  let percent = 0;
  const loaded = (share) => Math.floor(100 * share) > percent && postMessage({ loaded: (percent = Math.floor(100 * share)) });
  const pyodide = await startPython(loaded, fail);
  if (!pyodide) return postMessage({ spent: true });
  const { answer } = pyodide.pyimport("wagerlab.workbench.site");
  onmessage = ({ data: { route, body, ticket } }) => {
    try {
      const starved = answer(route, body, (line) => postMessage({ line }), () => isValid(ticket));
      postMessage({ done: true, starved, spent: pyodide._module.HEAP8.length > BLOATED });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ ready: true });
}

start().catch(fail);
