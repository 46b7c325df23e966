// The worker: it hands each message to the wasm build of `src/worker.rs`.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(seed: bigint) => void} parlour_start
 * @property {(length: number) => number} parlour_buffer Sizes the buffer, and gives its address.
 * @property {() => void} parlour_restock
 * @property {() => number} parlour_respond Leaves the reply in the buffer, and gives its length.
 * @property {() => number} parlour_shelf
 * @property {() => void} parlour_interrupt
 */

/** How often a search looks whether it is still wanted, in ms. */
const LOOK_INTERVAL = 100;

/** @type {Exports} */
let engine;
let lifeline = "";
let lastLook = 0;

/** Searches read the clock as they go, which is the one chance to stop them. */
function now() {
  const time = performance.now();
  if (lifeline && time - lastLook > LOOK_INTERVAL) {
    lastLook = time;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", lifeline, false);
      request.send();
    } catch {
      lifeline = "";
      engine.parlour_interrupt();
    }
  }
  return time;
}

/**
 * The engine's only import is the clock, by way of wasm-bindgen's names. Giving those few here
 * spares the build a tool that takes minutes to compile.
 * @param {string} name
 */
function given(name) {
  if (name.startsWith("__wbg_now_")) return now;
  if (/^__wbg_(static_accessor_|performance_)|object_clone_ref|externref_statics_end/.test(name)) return () => 1 << 20;
  if (/is_undefined|object_drop_ref/.test(name)) return () => 0;
  return () => {
    throw new Error(`the engine called ${name}`);
  };
}

async function load() {
  const response = await fetch(new URL("../parlour.wasm", import.meta.url));
  const module = await WebAssembly.compile(await response.arrayBuffer());
  /** @type {Record<string, Record<string, () => number>>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) (imports[from] ??= {})[name] = given(name);
  engine = /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  engine.parlour_start(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

/** @param {number} length */
function buffer(length) {
  const address = engine.parlour_buffer(length) >>> 0;
  return new Uint8Array(engine.memory.buffer, address, length);
}

/** @param {{bytes: ArrayBuffer, shelf: object, lifeline: string}} request */
function answer({ bytes, shelf, ...request }) {
  const stock = new TextEncoder().encode(JSON.stringify(shelf));
  buffer(stock.length).set(stock);
  engine.parlour_restock();
  buffer(bytes.byteLength).set(new Uint8Array(bytes));
  [lifeline, lastLook] = [request.lifeline, performance.now()];
  const reply = new TextDecoder().decode(buffer(engine.parlour_respond()));
  postMessage({ reply, shelf: JSON.parse(new TextDecoder().decode(buffer(engine.parlour_shelf()))) });
}

const loaded = load();
onmessage = ({ data }) => loaded.then(() => answer(data)).catch(reportError);

export {};
