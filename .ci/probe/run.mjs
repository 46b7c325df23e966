// Runs the probe. All that it needs of its host is `performance.now()`, so the few imports that
// lead there are given here, which spares CI the compiling of wasm-bindgen's tool.
import { readFileSync } from "node:fs";

/** Stands for the global object and for `performance`, which the module only hands back. */
const HANDLE = 1 << 20;
let readings = 0;

/** @type {[RegExp, () => number][]} */
const GIVEN = [
  [/^__wbg_now_/, () => (readings++, performance.now())],
  [/^__wbg_(static_accessor_|performance_)|object_clone_ref|externref_statics_end/, () => HANDLE],
  [/is_undefined|object_drop_ref/, () => 0],
];

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
/** @type {Record<string, Record<string, () => number>>} */
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  const refuse = () => {
    throw new Error(`the probe called ${name}, which is not the clock`);
  };
  (imports[from] ??= {})[name] = GIVEN.find(([pattern]) => pattern.test(name))?.[1] ?? refuse;
}

const status = new WebAssembly.Instance(module, imports).exports.main(0, 0);
if (status !== 0 || readings === 0) {
  throw new Error(`the probe ended with status ${status} after ${readings} readings of the clock`);
}
console.log(`wasm gave the same answers, and a search was stopped by its clock (${readings} readings)`);
