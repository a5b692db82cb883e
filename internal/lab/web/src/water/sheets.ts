import * as THREE from "three";
import { clamp } from "../units";
import type { Basin, Column } from "./basin";
import { bedShader, vertexShader, waterShader } from "./shaders";

export const sun = new THREE.Vector3(-0.5, 0.62, -0.6).normalize();

/** A Sheet is one mesh with a vertex for each cell, a ring more at the edges, and another below that for its sides. */
class Sheet {
  readonly mesh: THREE.Mesh<THREE.PlaneGeometry, THREE.ShaderMaterial>;
  private readonly heights: Float32Array;

  constructor(
    private readonly basin: Basin,
    fragmentShader: string,
    /** Cells by which it stops short of the edge, so that its sides are not in the plane of another's. */
    private readonly inset: number,
    private readonly base: (x: number, y: number) => number,
  ) {
    const geometry = new THREE.PlaneGeometry(1, 1, basin.width + 3, basin.height + 3);
    const count = (basin.width + 4) * (basin.height + 4);
    geometry.setAttribute("extra", new THREE.BufferAttribute(new Float32Array(count * 4), 4));
    geometry.setAttribute("paint", new THREE.BufferAttribute(new Float32Array(count * 3), 3));
    const uniforms = { sun: { value: sun }, clarity: { value: basin.clarity }, tile: { value: basin.tile } };
    const transparent = fragmentShader === waterShader;
    const material = new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms, transparent });
    this.mesh = new THREE.Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.heights = new Float32Array(basin.width * basin.height);
  }

  setHeight(x: number, y: number, height: number) {
    this.heights[y * this.basin.width + x] = height;
  }

  height(x: number, y: number) {
    const { width, height } = this.basin;
    return this.heights[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)] ?? 0;
  }

  /** Writes the vertex at a cell, or up to two beyond the edge. */
  setVertex(x: number, y: number, colour: number, a: number, b: number, c: number, d: number) {
    const { width, height } = this.basin;
    const { position, normal, extra, paint } = this.mesh.geometry.attributes;
    const i = (y + 2) * (width + 4) + x + 2;
    const [outX, outY] = [x < -1 ? -1 : x > width ? 1 : 0, y < -1 ? -1 : y > height ? 1 : 0];
    const within = (cell: number, size: number) => clamp(cell + 0.5, this.inset, size - this.inset);
    const skirt = outX !== 0 || outY !== 0;
    position?.setXYZ(i, within(x, width), skirt ? this.base(x, y) : this.height(x, y), within(y, height));
    const [west, north] = [
      this.height(x - 1, y) - this.height(x + 1, y),
      this.height(x, y - 1) - this.height(x, y + 1),
    ];
    normal?.setXYZ(i, skirt ? outX : west / 2, 1, skirt ? outY : north / 2);
    extra?.setXYZW(i, a, b, c, d);
    paint?.setXYZ(i, (colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255);
  }
}

/** Sheets are a basin's bed and its water. */
export class Sheets extends THREE.Group {
  private readonly bed: Sheet;
  readonly water: Sheet;
  private readonly columns: Column[];

  constructor(readonly basin: Basin) {
    super();
    this.bed = new Sheet(basin, bedShader, 0.04, () => -Math.max(basin.width, basin.height) / 70);
    this.water = new Sheet(basin, waterShader, 0.08, (x, y) => this.bed.height(x, y));
    this.columns = Array.from({ length: basin.width * basin.height }, () => {
      return { bed: 0, surface: 0, depth: 0, foam: 0, ice: 0, absent: false, bedColour: 0, colour: 0 };
    });
    this.add(this.bed.mesh, this.water.mesh);
  }

  update() {
    const { basin, bed, water } = this;
    const { width, height } = basin;
    this.columns.forEach((column, i) => {
      const [x, y] = [i % width, Math.floor(i / width)];
      basin.fill(column, x, y);
      bed.setHeight(x, y, column.bed);
      water.setHeight(x, y, column.surface + 0.004);
    });
    for (let y = -2; y < height + 2; y++) {
      for (let x = -2; x < width + 2; x++) {
        const column = this.columns[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
        if (!column) continue;
        const { depth, foam, ice } = column;
        const around =
          water.height(x - 1, y) + water.height(x + 1, y) + water.height(x, y - 1) + water.height(x, y + 1);
        const focus = clamp((4 * water.height(x, y) - around) * Math.min(depth, 5), -0.3, 0.7); // a crest is a lens
        bed.setVertex(x, y, column.bedColour, column.surface - column.bed, Number(column.absent), 0, focus);
        water.setVertex(x, y, column.colour, depth, foam, ice, Number(column.absent));
      }
    }
    for (const { mesh } of [bed, water]) {
      for (const attribute of Object.values(mesh.geometry.attributes)) attribute.needsUpdate = true;
    }
  }
}
