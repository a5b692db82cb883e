import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { type Cell, Look, type Rect } from "../protocol";
import type { Scene } from "../scene";
import { clock, edit, pond, pondSettings, send, stillness } from "../store";
import { worldBox } from "../stroke";
import { pondBasin, pondDepth, worldBasin } from "./basin";
import { discard, floatersOf, Rain, rocksOf, sprayOf, wallsOf } from "./props";
import { Sheets, sun } from "./sheets";

/** A WaterView shows a world's liquid, or the pond, in 3D. */
export class WaterView {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly stage = new THREE.Scene();
  private readonly lens = new THREE.PerspectiveCamera(32, 1, 1, 10000);
  private readonly orbit: OrbitControls;
  private readonly rain = new Rain();
  private readonly props = new Map<string, { key: unknown; model: THREE.Object3D }>();
  private sheets?: Sheets;
  private scene?: Scene;
  private level = 0;
  private seconds = 0;
  private version = -1;
  private drawn = "";

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly isPond: boolean,
  ) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.orbit = new OrbitControls(this.lens, canvas);
    this.orbit.maxPolarAngle = Math.PI / 2 - 0.05;
    const light = new THREE.DirectionalLight(0xfff4e0, 1.7);
    light.position.set(sun.x * 2, sun.y, -sun.z / 2);
    this.stage.add(light, new THREE.HemisphereLight(0xdfeaff, 0x2a3040, 1.3), this.rain);
    let pressed: Cell = [0, 0];
    canvas.onpointerdown = (event) => {
      pressed = [event.offsetX, event.offsetY];
    };
    canvas.onclick = ({ offsetX, offsetY }) => {
      if (Math.hypot(offsetX - pressed[0], offsetY - pressed[1]) < 5) this.splash(offsetX, offsetY);
    };
  }

  private splash(x: number, y: number) {
    const ray = new THREE.Raycaster();
    const { clientWidth, clientHeight } = this.canvas;
    ray.setFromCamera(new THREE.Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.lens);
    const water = this.sheets?.water.mesh;
    water?.geometry.computeBoundingSphere();
    const hit = water && ray.intersectObject(water)[0]?.point;
    if (!hit || !this.scene) return;
    const [cellX, cellY] = [Math.floor(hit.x), Math.floor(hit.z)];
    if (this.isPond) return send("pond", { pond: { splash: { x: cellX, y: cellY } } });
    const { liquids, cellWidth } = this.scene.world;
    const mix = (liquids.find(({ name }) => name === "water") ?? liquids[0])?.name;
    const action = { add_liquid: { mix, depth: `${Number((cellWidth * 0.9).toPrecision(3))} m` } };
    edit("splash", { paints: [{ boxes: [worldBox([cellX - 1, cellY - 1, 3, 3])], action }] });
    send("play");
  }

  /** Keeps a model until its key changes. */
  private prop(name: string, key: unknown, make: () => THREE.Object3D) {
    let prop = this.props.get(name);
    if (!prop || prop.key !== key) {
      discard(prop?.model);
      prop = { key, model: make() };
      this.props.set(name, prop);
      this.stage.add(prop.model);
    }
    return prop.model;
  }

  private build(scene: Scene) {
    discard(this.sheets);
    for (const prop of this.props.values()) prop.key = undefined;
    this.scene = scene;
    this.sheets = new Sheets(this.isPond ? pondBasin(pond) : worldBasin(scene));
    this.stage.add(this.sheets);
    this.version = -1;
    const whole: Rect = [0, 0, this.sheets.basin.width, this.sheets.basin.height];
    const [x, y, width, height] = (!this.isPond && scene.extent((x, y) => scene.look(x, y) !== Look.space)) || whole;
    const distance = Math.max((width * 2.2) / this.lens.aspect, height * 1.95, 8);
    this.orbit.target.set(x + width / 2, 0, y + height * 0.52);
    this.lens.position.set(0.22, 0.6, 0.8).setLength(distance).add(this.orbit.target);
    this.orbit.update();
  }

  private furnish(scene: Scene) {
    const { cellWidth, cellHeight } = scene.world;
    let highest = 0;
    scene.extent((x, y) => {
      highest = Math.max(highest, scene.read("surface", x, y));
      return false;
    });
    this.level = Math.max(this.level, Math.ceil((highest / cellWidth) * 2) / 2);
    const wallHeight = Math.min(this.level + 0.4, cellHeight / cellWidth + 0.05);
    this.prop("walls", `${scene.builtVersion} ${wallHeight}`, () => wallsOf(scene, Math.max(wallHeight, 0.8)));
    this.prop("spray", scene.spray, () => sprayOf(scene.spray));
    this.prop("floaters", scene.floaters, () => floatersOf(scene.floaters)).children.forEach((body, i) => {
      const [x, y, height] = scene.floaters[i]?.at ?? [0, 0, 0];
      body.position.set(x, height, y);
    });
  }

  frame(scene: Scene, _now: number, elapsed: number) {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    if (this.isPond ? pond.side === 0 : scene.cellVersion === 0) return;
    this.lens.aspect = width / height;
    if (!this.sheets || (scene !== this.scene && !this.isPond)) this.build(scene);
    const version = this.isPond ? pond.version : scene.version;
    if (version !== this.version) {
      this.sheets?.update();
      if (this.isPond) this.prop("rocks", true, () => rocksOf(pond.rocks));
      else this.furnish(scene);
    }
    this.version = version;

    const { playing, speed } = clock.peek();
    const showers = this.isPond
      ? [[0, 0, pond.side, pond.side] as Rect]
      : scene.things.flatMap(({ type, boxes }, i) => (type === "rain" && scene.thingStates[i] === 3 ? boxes : []));
    const pace = this.isPond ? pondSettings.peek().speed : playing ? Math.min(speed, 1) : 0;
    if (showers.length > 0 && !stillness.matches) this.seconds += (elapsed / 1000) * pace;

    const drawn = [width, height, version, this.seconds, this.lens.position.toArray()].join();
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const share = this.isPond ? Math.min(pondSettings.peek().rain * 3, 1) : 0.5;
    this.rain.fall(showers, share, this.isPond ? pondDepth : 0, this.seconds);
    const density = Math.min(devicePixelRatio, 2);
    const [pixelsWide, pixelsHigh] = [Math.round(width * density), Math.round(height * density)];
    if (this.canvas.width !== pixelsWide || this.canvas.height !== pixelsHigh) {
      this.renderer.setSize(pixelsWide, pixelsHigh, false);
    }
    this.lens.updateProjectionMatrix();
    this.renderer.render(this.stage, this.lens);
  }

  dispose() {
    this.orbit.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
