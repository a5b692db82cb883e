// The running module, and the memory in it where arguments are written.

/** What bindings/js/wasm exports. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  call(op: number, slots: number): number;
  message(): number;
  reserve(bytes: number): number;
}

let running: Exports | undefined;
let absence = "call init(), and wait for it, first";

export let bytes = new Uint8Array();
export let view = new DataView(bytes.buffer);

export function start(exports: Exports): void {
  running = exports;
  exports._initialize();
}

/** stop refuses all later calls, as a module that has trapped cannot be entered again. */
export function stop(cause: unknown): Error {
  running = undefined;
  absence = `the WebAssembly module has stopped: ${cause}`;
  return new Error(`plenum: ${absence}`);
}

export function stopped(): boolean {
  return !running;
}

export function wasm(): Exports {
  if (!running) throw new Error(`plenum: ${absence}`);
  return running;
}

/** refresh must follow whatever can grow the memory, which empties every view of it. */
export function refresh(): void {
  if (bytes.length > 0) return;
  bytes = new Uint8Array(wasm().memory.buffer);
  view = new DataView(bytes.buffer);
}

// Arguments lie on a stack, made of chunks that are kept for good. Places in it count on from one chunk to the next.
const chunks: { address: number; start: number; end: number }[] = [];
export let top = 0;

export function unwind(to: number): void {
  top = to;
}

/** take returns the address of some zeroed bytes, which last until the stack is unwound. */
export function take(size: number): number {
  const rounded = Math.ceil(size / 8) * 8;
  let chunk = chunks.find(({ start, end }) => Math.max(top, start) + rounded <= end);
  if (!chunk) {
    const start = chunks.at(-1)?.end ?? 0;
    const length = Math.max(rounded, start, 1 << 16);
    chunk = { address: wasm().reserve(length) >>> 0, start, end: start + length };
    chunks.push(chunk);
  }
  refresh();
  const place = Math.max(top, chunk.start);
  const address = chunk.address + place - chunk.start;
  top = place + rounded;
  bytes.fill(0, address, address + rounded);
  return address;
}

const decoder = new TextDecoder();

/** textAt reads a C string. */
export function textAt(address: number): string {
  return bytes[address] === 0 ? "" : decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
}
