import { isSolid, Look } from "../protocol";
import type { Scene } from "../scene";
import type { Camera } from "./camera";
import { type Pen, polyline, stroke } from "./marks";

const mostMotes = 900;
/** m/s and Pa under which the air carries none. */
const [calm, thin] = [0.25, 400];

/** Dust streaks along with the wind, so that moving air can be seen. It is not part of the world. */
export class Dust {
  private motes: { x: number; y: number; east: number; south: number; life: number }[] = [];

  get flying() {
    return this.motes.length > 0;
  }

  clear() {
    this.motes = [];
  }

  blow(scene: Scene, camera: Camera, seconds: number) {
    const [right, bottom] = camera.toCell(camera.width, camera.height);
    for (let tries = 0; tries < 2400 * seconds && this.motes.length < mostMotes; tries++) {
      const x = camera.left + Math.random() * (right - camera.left);
      const y = camera.top + Math.random() * (bottom - camera.top);
      const [cellX, cellY] = [Math.floor(x), Math.floor(y)];
      const speed = Math.hypot(scene.read("east", cellX, cellY), scene.read("south", cellX, cellY));
      if (speed > calm + Math.random() && scene.read("pressure", cellX, cellY) > thin) {
        this.motes.push({ x, y, east: 0, south: 0, life: 0.6 + Math.random() });
      }
    }
    this.motes = this.motes.filter((mote) => {
      const [x, y] = [Math.floor(mote.x), Math.floor(mote.y)];
      if (scene.look(x, y) !== Look.space) {
        const [east, south] = [scene.read("east", x, y), scene.read("south", x, y)];
        const pace = 3.2 / Math.sqrt(Math.hypot(east, south) + 1e-3); // a gale must stay slow enough to follow
        const grip = Math.min(seconds * 12, 1);
        mote.east += (east * pace - mote.east) * grip;
        mote.south += (south * pace - mote.south) * grip;
      }
      mote.x += mote.east * seconds;
      mote.y += mote.south * seconds;
      mote.life -= seconds;
      return mote.life > 0 && !isSolid(scene.look(Math.floor(mote.x), Math.floor(mote.y)));
    });
  }

  draw(pen: Pen, camera: Camera) {
    const [fresh, fading] = [new Path2D(), new Path2D()];
    for (const { x, y, east, south, life } of this.motes) {
      polyline(life > 0.3 ? fresh : fading, [x - east * 0.07, y - south * 0.07], [x, y]);
    }
    stroke(pen, fresh, "#dff1ff90", 1.3 / camera.scale);
    stroke(pen, fading, "#dff1ff38", 1.3 / camera.scale);
  }
}
