// Wires are drawn thinner than pipes and off their centre, so that both show in one cell.
import { palette } from "../palette.gen";
import type { Cell } from "../protocol";
import type { Scene } from "../scene";
import { type Pen, polyline, stroke } from "./marks";

/** By the state of a circuit: idle, live, browned out and overloaded. */
const colours = ["#7a8194", palette.wire, "#ff8a3d", palette.alarm];

export function drawWires(pen: Pen, scene: Scene) {
  const { cells, joins } = scene.wires;
  const centre = (i: number): Cell => {
    const shift = [0.3, 0.7, 0.16][(cells[4 * i + 2] ?? 0) % 3] ?? 0;
    return [(cells[4 * i] ?? 0) + shift, (cells[4 * i + 1] ?? 0) + 1 - shift];
  };
  const paths = colours.map(() => new Path2D());
  const run = (from: number, to: Cell) => {
    const path = paths[scene.circuitStates[cells[4 * from + 3] ?? 0] ?? 0];
    if (path) polyline(path, centre(from), to);
  };
  for (let i = 0; i < cells.length / 4; i++) run(i, [centre(i)[0] + 0.01, centre(i)[1]]);
  for (let j = 0; j < joins.length; j += 2) run(joins[j] ?? 0, centre(joins[j + 1] ?? 0));
  for (const path of paths) stroke(pen, path, "#0b0e15", 0.17);
  paths.forEach((path, state) => {
    stroke(pen, path, colours[state] ?? palette.wire, 0.09);
  });
}
