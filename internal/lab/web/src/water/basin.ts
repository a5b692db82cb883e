import { type Cell, isSolid, Look } from "../protocol";
import type { Scene } from "../scene";
import type { pond } from "../store";

/** A Column is one cell of a basin. Heights are in cells, and colours are 0xRRGGBB. */
export interface Column {
  bed: number;
  surface: number;
  depth: number;
  foam: number;
  ice: number;
  absent: boolean;
  bedColour: number;
  colour: number;
}

/** A Basin is water over a bed, whether it comes from a world or from a pond. */
export interface Basin {
  width: number;
  height: number;
  /** The depth that hides the bed, and the side of the bed's tiles. */
  clarity: number;
  tile: number;
  fill(column: Column, x: number, y: number): void;
}

export const pondDepth = 12;

export function pondBasin(from: typeof pond): Basin {
  return {
    width: from.side,
    height: from.side,
    clarity: 14,
    tile: 10,
    fill(column, x, y) {
      const surface = pondDepth + (from.heights[y * from.side + x] ?? 0) * 0.7;
      column.surface = column.depth = surface;
      column.bed = column.foam = column.ice = 0;
      column.absent = false;
      column.bedColour = 0xcfc6a8;
      column.colour = 0x2f8fd0;
    },
  };
}

const beside = [0, -1, 1].flatMap((dx) => [0, -1, 1].map((dy): Cell => [dx, dy]));

export function worldBasin(scene: Scene): Basin {
  const { cellWidth } = scene.world;
  const wet = (x: number, y: number) => scene.read("depth", x, y) > cellWidth * 1e-3;
  return {
    width: scene.width,
    height: scene.height,
    clarity: 0.7 / Math.sqrt(cellWidth) + 0.4,
    tile: Math.max(Math.round(0.5 / cellWidth), 1),
    fill(column, x, y) {
      const look = scene.look(x, y);
      const solid = isSolid(look);
      // A dry bank or a wall takes the surface beside it, so that the water runs level into it.
      let [fromX, fromY] = [x, y];
      if (!wet(x, y)) {
        const [dx, dy] = beside.find(([dx, dy]) => wet(x + dx, y + dy)) ?? [0, 0];
        [fromX, fromY] = [x + dx, y + dy];
      }
      const surface = scene.read("surface", fromX, fromY) / cellWidth;
      column.bed = scene.read("elevation", solid ? fromX : x, solid ? fromY : y) / cellWidth;
      column.depth = scene.read("depth", solid ? fromX : x, solid ? fromY : y) / cellWidth;
      column.surface = solid || wet(x, y) ? surface : Math.min(surface, column.bed);
      if (!solid && !wet(x, y) && surface < column.bed) column.depth = scene.read("depth", fromX, fromY) / cellWidth;
      column.foam = scene.read("foam", fromX, fromY);
      column.ice = scene.read("ice", fromX, fromY);
      column.absent = look === Look.space;
      if (column.absent) column.depth = 0;
      column.bedColour = scene.word(x, y, 1);
      column.colour = scene.word(fromX, fromY, 2) || 0x2f7fe0;
    },
  };
}
