import type { ErrorCode } from "./types.gen.js";

/** PlenumError is what every call throws. A call that throws one has changed nothing. */
export class PlenumError extends Error {
  override name = "PlenumError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
