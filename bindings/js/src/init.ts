import { runCustom } from "./call.js";
import { type Exports, start } from "./memory.js";
import { wasi } from "./wasi.js";

export interface InitOptions {
  /** Loads the larger module, which can also read scenario files, rules files and maps. */
  scenarios?: boolean;
  /** The module, or its address, in place of the file beside this one. */
  wasm?: URL | string | BufferSource | WebAssembly.Module;
}

let loading: Promise<void> | undefined;
let loadingScenarios = false;

/** init loads the engine. Wait for it before any other call. It loads only once, unless that fails. */
export async function init({ scenarios = false, wasm }: InitOptions = {}): Promise<void> {
  if (!loading) {
    loadingScenarios = scenarios;
    // Bundlers find a file only by an address that is written out like these.
    const beside = () =>
      scenarios ? new URL("./plenum-scenarios.wasm", import.meta.url) : new URL("./plenum.wasm", import.meta.url);
    loading = load(wasm ?? beside());
    loading.catch(() => {
      loading = undefined;
    });
  } else if (scenarios && !loadingScenarios) {
    throw new Error("plenum: init() has already loaded the smaller module, so ask for scenarios in the first call");
  }
  return loading;
}

async function load(source: NonNullable<InitOptions["wasm"]>): Promise<void> {
  const code = typeof source === "string" || source instanceof URL ? await read(source) : source;
  const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: wasi(module),
    plenum: { runCustom },
  });
  start(instance.exports as unknown as Exports);
}

// Reaching node's files this way, and not by an import, keeps bundlers for the browser from looking for them.
declare const process: { getBuiltinModule(name: "fs/promises"): { readFile(url: URL): Promise<BufferSource> } };

async function read(address: URL | string): Promise<BufferSource> {
  if (String(address).startsWith("file:") && typeof process !== "undefined") {
    return process.getBuiltinModule("fs/promises").readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`plenum: cannot load ${address}: status ${response.status}`);
  return response.arrayBuffer();
}
