// Runs the engine's WebAssembly, one request at a time. `wasm/src/lib.rs` is the other half.

/** @type {WebAssembly.Module} */
let module;
/** @type {Promise<WebAssembly.Instance>} */
let instance;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Map<string, ArrayBuffer>} The request's `route` and `body`, and files by path. */
const inputs = new Map();
let opened = new ArrayBuffer(0);
/** @type {{ lacks: string } | { fault: string } | undefined} Why the call is being broken off. */
let trouble;

/** @param {number} start @param {number} length */
function bytesAt(start, length) {
  return new Uint8Array(memory.buffer, start >>> 0, length);
}

/** @param {number} start @param {number} length */
function textAt(start, length) {
  return new TextDecoder().decode(bytesAt(start, length));
}

/** @type {Record<string, (start: number, length: number) => unknown>} */
const host = {
  milliseconds: () => performance.now(),
  random_word: () => crypto.getRandomValues(new Uint32Array(1))[0],
  open_input(start, length) {
    const input = inputs.get(textAt(start, length));
    if (input) return (opened = input).byteLength;
    trouble = { lacks: textAt(start, length) };
    throw new Error("a file must be fetched first");
  },
  copy_input: (start) => bytesAt(start, opened.byteLength).set(new Uint8Array(opened)),
  send_line: (start, length) => postMessage({ line: textAt(start, length) }),
  report_panic: (start, length) => (trouble = { fault: textAt(start, length) }),
};

/** @param {{ route: string, body: ArrayBuffer }} request */
async function answer({ route, body }) {
  inputs.set("route", await new Blob([route]).arrayBuffer()).set("body", body);
  trouble = undefined;
  try {
    const { exports } = await instance;
    memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** @type {() => void} */ (exports.call)();
    postMessage({});
  } catch (error) {
    // A call that was broken off leaves the memory in no state to go on with.
    instance = WebAssembly.instantiate(module, { host });
    postMessage(trouble ?? { fault: String(error) });
  }
}

onmessage = ({ data }) => {
  module ??= data.module;
  instance ??= WebAssembly.instantiate(module, { host });
  for (const [path, bytes] of data.files ?? []) inputs.set(path, bytes);
  if (data.request) answer(data.request);
};

export {};
