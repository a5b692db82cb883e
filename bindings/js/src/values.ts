import {
  type BodyID,
  type ContainerID,
  type DeviceID,
  type DeviceReport,
  type Gas,
  type Port,
  PortKind,
  type Pos,
  type Workbench,
} from "./types.gen.js";

/** Amounts gives a number for each of some substances, by name. The name "air" stands for the mixture in Rules.air. */
export type Amounts = Record<string, number>;

/** Filled is a definition as the library returns it: with every field, and yours to change. */
export type Filled<T> = T extends number | bigint | string | boolean
  ? T
  : T extends readonly (infer Item)[]
    ? Filled<Item>[]
    : { [Key in keyof T]-?: Filled<T[Key]> };

/** CustomRun runs one custom device for one tick. What it throws is thrown again once the step has ended. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement must fit
export type CustomRun = (bench: Workbench) => DeviceReport | void;

/** air returns the rules' air at one atmosphere and 20 °C. */
export function air(): Gas {
  return { mix: { air: 1 }, pressure: 101325 };
}

/** gasAt names the gas in a cell. As an outlet, it takes liquid too. */
export function gasAt(at: Pos): Port {
  return { kind: PortKind.GasPort, at: copy(at) };
}

/** liquidAt names the liquid in a cell. As an outlet, it takes gas too. */
export function liquidAt(at: Pos): Port {
  return { kind: PortKind.LiquidPort, at: copy(at) };
}

/** solidAt names a cell's wall or floor. */
export function solidAt(at: Pos): Port {
  return { kind: PortKind.SolidPort, at: copy(at) };
}

/** pipeAt names the whole network that passes through a cell on a layer, or the packet that a line has there. */
export function pipeAt(at: Pos, layer: number): Port {
  return { kind: PortKind.PipePort, at: copy(at), layer };
}

/** wireAt names the wire in a cell on a layer or, to a sensor, its whole circuit. */
export function wireAt(at: Pos, layer: number): Port {
  return { kind: PortKind.WirePort, at: copy(at), layer };
}

/** devicePort names a device, to a sensor. */
export function devicePort(id: DeviceID): Port {
  return { kind: PortKind.DevicePort, id };
}

/** containerPort names a container. */
export function containerPort(id: ContainerID): Port {
  return { kind: PortKind.ContainerPort, id };
}

/** bodyPort names a body. */
export function bodyPort(id: BodyID): Port {
  return { kind: PortKind.BodyPort, id };
}

// A port is a value: it must not follow an object that the game goes on to move.
function copy(at: Pos): Pos {
  return { x: at?.x, y: at?.y, z: at?.z };
}
