import {
  interpolateCividis,
  interpolateInferno,
  interpolateMagma,
  interpolatePlasma,
  interpolateViridis,
  interpolateYlGnBu,
} from "d3-scale-chromatic";
import { isSolid, Look } from "./protocol";
import type { Scene } from "./scene";
import { capital, spelt } from "./units";

/** An Overlay colours the map by a reading. Each ramp's lightness runs one way, so it reads with any colour vision. */
export interface Overlay {
  title: string;
  /** Which branch of the shader draws it. */
  mode: number;
  unit: string;
  ramp(fraction: number): string;
  /** The narrowest scale, in SI units. */
  least: number;
  /** Its reading at a cell, if there is one. */
  read(scene: Scene, x: number, y: number): number | undefined;
  /** The decades that a logarithmic scale spans. */
  decades?: number;
  arrows?: string;
}

const holdsGas = (look: number) => look !== Look.space && !isSolid(look);
const inGas = (read: Overlay["read"]): Overlay["read"] => {
  return (scene, x, y) => (holdsGas(scene.look(x, y)) ? read(scene, x, y) : undefined);
};
const sent: Overlay["read"] = (scene, x, y) => scene.read("overlay", x, y, true);
const lifted = (ramp: Overlay["ramp"]) => (fraction: number) => ramp(0.1 + 0.87 * fraction);

export const overlays: Record<string, Overlay> = {
  temperature: {
    title: "Temperature",
    mode: 1,
    unit: "K",
    ramp: lifted(interpolateInferno),
    least: 4,
    read: (scene, x, y) => scene.read("kelvin", x, y, true) || undefined,
  },
  pressure: {
    title: "Pressure",
    mode: 2,
    unit: "Pa",
    ramp: interpolateViridis,
    least: 100,
    read: inGas((scene, x, y) => scene.read("pressure", x, y, true)),
  },
  wind: {
    title: "Wind",
    mode: 3,
    unit: "m/s",
    ramp: lifted(interpolatePlasma),
    least: 0.1,
    read: inGas((scene, x, y) => Math.hypot(scene.read("east", x, y, true), scene.read("south", x, y, true))),
    arrows: "Arrows show which way it blows.",
  },
  heat: {
    title: "Heat flow",
    mode: 4,
    unit: "W",
    ramp: lifted(interpolateMagma),
    least: 1,
    decades: 4,
    read: (scene, x, y) => (scene.look(x, y) === Look.space ? undefined : sent(scene, x, y)),
    arrows: "Through each cell. Arrows show conduction.",
  },
  depth: {
    title: "Depth",
    mode: 5,
    unit: "m",
    ramp: (fraction) => interpolateYlGnBu(0.12 + 0.8 * fraction),
    least: 0.01,
    read: inGas((scene, x, y) => scene.read("depth", x, y, true)),
    arrows: "Arrows show the current.",
  },
  humidity: { title: "Humidity", mode: 6, unit: "", ramp: interpolateCividis, least: 0.1, read: inGas(sent) },
};

/** The engine's activities in order, with colours from Okabe and Ito's set for colour-blind readers. */
export const activities: [string, string][] = [
  ["Asleep", "#2a3040"],
  ["Grouped room", "#0072b2"],
  ["Slow heat", "#009e73"],
  ["Conducting", "#b8551a"],
  ["Beside a flow", "#cc79a7"],
  ["Gas flowing", "#e0d04a"],
  ["Liquid moving", "#56b4e9"],
  ["Sleep is off", "#ffffff"],
];

export function overlayNamed(name: string): Overlay | undefined {
  if (name === "activity") {
    const ramp = (fraction: number) => activities[Math.round(fraction * 7)]?.[1] ?? "";
    return { title: "Sleep", mode: 7, unit: "count", ramp, least: 7, read: sent };
  }
  if (!name.startsWith("gas.")) return overlays[name];
  const title = `${capital(spelt(name.slice(4)))} in a cell`;
  return { title, mode: 6, unit: "mol", ramp: interpolateCividis, least: 0.01, read: inGas(sent) };
}

export type Range = [number, number];

/** Fits a scale to a scene. It keeps the one that it had while that serves, so that colours hold their meaning. */
export function fitRange(scene: Scene, overlay: Overlay, had?: Range): Range {
  if (overlay.mode === 7) return [0, 7];
  let [low, high] = [Infinity, -Infinity];
  for (let y = 0; y < scene.height; y++) {
    for (let x = 0; x < scene.width; x++) {
      const value = overlay.read(scene, x, y);
      if (value === undefined) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  if (low > high) [low, high] = overlay.unit === "K" ? [293.15, 293.15] : [0, 0];
  if (overlay.decades) {
    const top = 10 ** Math.ceil(Math.log10(Math.max(high, overlay.least)));
    return had && top <= had[1] && top * 50 > had[1] ? had : [top / 10 ** overlay.decades, top];
  }
  if (overlay.unit !== "K") low = 0;
  const span = Math.max(high - low, overlay.least);
  if (had && low >= had[0] && high <= had[1] && span > (had[1] - had[0]) / 8) return had;
  const zero = overlay.unit === "K" ? 273.15 : 0;
  const decade = 10 ** Math.floor(Math.log10(span));
  const step = span / decade < 2 ? decade / 5 : span / decade < 5 ? decade / 2 : decade;
  const from = Math.max(Math.floor((low - zero) / step + 1e-3) * step + zero, 0);
  return [from, Math.ceil((low + span - zero) / step - 1e-3) * step + zero];
}

export function fractionOf(value: number, [low, high]: Range, overlay: Overlay) {
  return overlay.decades ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}
