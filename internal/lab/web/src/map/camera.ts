import { Look, type Rect } from "../protocol";
import type { Scene } from "../scene";
import { clamp } from "../units";

/** A Camera maps cells to CSS pixels. */
export class Camera {
  /** The cell at the middle of the view. */
  x = 0;
  y = 0;
  /** Pixels to a cell. */
  scale = 16;
  width = 1;
  height = 1;

  get left() {
    return this.x - this.width / 2 / this.scale;
  }

  get top() {
    return this.y - this.height / 2 / this.scale;
  }

  toCell(x: number, y: number): [number, number] {
    return [this.left + x / this.scale, this.top + y / this.scale];
  }

  pan(x: number, y: number) {
    this.x -= x / this.scale;
    this.y -= y / this.scale;
  }

  /** Zooms about a pixel. */
  zoom(factor: number, x = this.width / 2, y = this.height / 2) {
    const [cellX, cellY] = this.toCell(x, y);
    this.scale = clamp(this.scale * factor, 0.15, 160);
    this.x = cellX - (x - this.width / 2) / this.scale;
    this.y = cellY - (y - this.height / 2) / this.scale;
  }

  /** Shows a whole typed map, or all that is built of an imported one, with margins in pixels. */
  fit(scene: Scene, across: number, down: number, above = down) {
    const built = scene.world.imported ? scene.extent((x, y) => scene.look(x, y) !== Look.space) : undefined;
    const [x, y, width, height]: Rect = built ?? [0, 0, scene.width || 1, scene.height || 1];
    this.scale = clamp(Math.min((this.width - 2 * across) / width, (this.height - above - down) / height), 0.15, 56);
    this.x = x + width / 2;
    this.y = y + height / 2 - (above - down) / 2 / this.scale;
  }
}
