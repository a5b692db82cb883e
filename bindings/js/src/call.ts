// Calls into the module, and the calls that custom devices make back out of it.

import { type Codec, callback, optional, refuse } from "./codec.js";
import { PlenumError } from "./error.js";
import { type Handle, hosts } from "./handle.js";
import { refresh, stop, take, textAt, top, unwind, view, wasm } from "./memory.js";
import { ErrorCode, type Workbench } from "./types.gen.js";
import type { CustomRun } from "./values.js";
import { said } from "./wasi.js";

/** What custom devices have thrown during the innermost call. */
let thrown: unknown[] | undefined;

/**
 * op returns one of the module's functions. That returns its one result; or undefined, if it has a
 * result called ok that is false; or else an object of them all. The caller states the type.
 */
export function op(index: number, params: Record<string, Codec>, results: Record<string, Codec>) {
  let size = 0;
  const slots = (bytes: number) => {
    size += Math.max(bytes, 8);
    return size - Math.max(bytes, 8);
  };
  const inputs = Object.entries(params).map(([name, given]) => {
    const codec = given.struct ? optional(given) : given;
    return { name, codec, slot: slots(codec.size) };
  });
  // A list has two results, its address and its length, which are put side by side as in a struct.
  const outputs = Object.entries(results).map(([name, codec]) => {
    const counted = codec.size === 16 && !codec.struct;
    return { name, codec, counted, slot: slots(counted ? 16 : 8) };
  });

  return <Result>(...args: unknown[]): Result => {
    const mark = top;
    try {
      const at = take(size);
      inputs.forEach(({ name, codec, slot }, i) => {
        codec.write(at + slot, codec === callback ? host(args[0] as Handle, args[i]) : args[i], name);
      });
      for (const { codec, counted, slot } of outputs) {
        const address = take(codec.size);
        view.setUint32(at + slot, address, true);
        if (counted) view.setUint32(at + slot + 8, address + 8, true);
      }
      enter(index, at);
      inputs.forEach(({ codec, slot }, i) => {
        codec.copyBack?.(at + slot, args[i]);
      });
      const values = outputs.map(({ codec, slot }) => codec.read(view.getUint32(at + slot, true)));
      if (values.length < 2 || "ok" in results) return (values[1] === false ? undefined : values[0]) as Result;
      return Object.fromEntries(outputs.map(({ name }, i) => [name, values[i]])) as Result;
    } finally {
      unwind(mark);
    }
  };
}

function enter(index: number, slots: number): void {
  const module = wasm();
  const outer = thrown;
  let code: ErrorCode;
  let own: unknown[] | undefined;
  try {
    thrown = undefined;
    code = module.call(index, slots);
  } catch (trap) {
    throw stop(said.split("\n")[0] || trap);
  } finally {
    own = thrown;
    thrown = outer;
  }
  const message = code === ErrorCode.OK ? 0 : module.message() >>> 0;
  refresh();
  if (own) throw own[0];
  if (code !== ErrorCode.OK) throw new PlenumError(code, textAt(message));
}

function host(world: Handle, run: unknown): bigint {
  if (typeof run !== "function") refuse("run", "a function", run);
  hosts.set(world.id, { world, run: run as CustomRun });
  return world.id;
}

let customs: { bench: Codec; report: Codec };

export function describeCustoms(bench: Codec, report: Codec): void {
  customs = { bench, report };
}

/** runCustom is what the module calls for each custom device. Nothing may be thrown through Go's stack. */
export function runCustom(world: bigint, bench: number, report: number): void {
  try {
    refresh();
    const result = hosts.get(world)?.run(customs.bench.read(bench >>> 0) as Workbench);
    if (typeof result === "object") customs.report.write(report >>> 0, result, "a custom device's report");
  } catch (error) {
    thrown ??= [error];
  }
}
