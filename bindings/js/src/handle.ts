import { stopped } from "./memory.js";
import type { CustomRun } from "./values.js";

type Release = (id: bigint) => void;

/**
 * @internal The worlds that have a function for custom devices, by handle. Each is kept until it is freed, or its
 * devices would stop whenever the collector chose.
 */
export const hosts = new Map<bigint, { world: Handle; run: CustomRun }>();

function end({ id, release }: { id: bigint; release: Release }): void {
  hosts.delete(id);
  if (!stopped()) release(id);
}

const forgotten = new FinalizationRegistry(end);

/** Handle is a hold on something in the engine's memory. */
export abstract class Handle {
  /** @internal */
  static readonly release: Release;
  readonly #id: bigint;

  /** @internal */
  constructor(id: bigint) {
    if (typeof id !== "bigint") throw new TypeError(`plenum: a ${new.target.name} is not made with new`);
    this.#id = id;
    forgotten.register(this, { id, release: new.target.release }, this);
  }

  /** @internal */
  get id(): bigint {
    return this.#id;
  }

  /**
   * free gives its memory back to the engine. Any later call throws, but for free itself. One that is merely dropped
   * is freed whenever JavaScript collects it, which can be much later.
   */
  free(): void {
    if (forgotten.unregister(this)) end({ id: this.#id, release: (this.constructor as typeof Handle).release });
  }
}
