// The little of WASI that Go's runtime needs: a clock, random bytes for its maps, and somewhere to say why it stopped.
// There are no files, arguments or variables.

import { bytes, refresh, view } from "./memory.js";

const success = 0;
const badDescriptor = 8;
const notSupported = 52;

/** The start of what Go has written, which it does only as it dies. */
export let said = "";

function none(count: number, size: number): number {
  view.setUint32(count, 0, true);
  view.setUint32(size, 0, true);
  return success;
}

const calls: Record<string, (...args: [number, number, number, number]) => number> = {
  args_sizes_get: none,
  environ_sizes_get: none,
  sched_yield: () => success,
  fd_prestat_get: () => badDescriptor,
  clock_time_get(_clock, _precision, result) {
    view.setBigUint64(result, BigInt(Math.round((performance.timeOrigin + performance.now()) * 1e6)), true);
    return success;
  },
  random_get(address, length) {
    crypto.getRandomValues(bytes.subarray(address, address + length));
    return success;
  },
  // A sleep ends at once, and Go looks at the clock again.
  poll_oneoff(_subscriptions, _events, _count, result) {
    view.setUint32(result, 0, true);
    return success;
  },
  fd_write(_descriptor, vectors, count, result) {
    let written = 0;
    for (let at = vectors; at < vectors + 8 * count; at += 8) {
      const address = view.getUint32(at, true);
      const length = view.getUint32(at + 4, true);
      if (said.length < 500) said += new TextDecoder().decode(bytes.subarray(address, address + length));
      written += length;
    }
    view.setUint32(result, written, true);
    return success;
  },
  proc_exit() {
    throw new WebAssembly.RuntimeError(said);
  },
};

/** wasi returns whatever a module imports of it. */
export function wasi(module: WebAssembly.Module): WebAssembly.ModuleImports {
  return Object.fromEntries(
    WebAssembly.Module.imports(module).map(({ name }) => [
      name,
      (...[a, b, c, d]: unknown[]) => {
        refresh();
        return calls[name]?.(Number(a) >>> 0, Number(b) >>> 0, Number(c) >>> 0, Number(d) >>> 0) ?? notSupported;
      },
    ]),
  );
}
