export * from "./api.gen.js";
export { PlenumError } from "./error.js";
export { type InitOptions, init } from "./init.js";
export * from "./types.gen.js";
export * from "./values.js";
