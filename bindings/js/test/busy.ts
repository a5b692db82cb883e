// The scene of bindings/internal/busy, in TypeScript. With the argument "scenarios", it uses the larger module.
import * as p from "plenum";
import { Field, Side, TileKind } from "plenum";

const scenarios = (globalThis as { process?: { argv: string[] } }).process?.argv.includes("scenarios");
await p.init({ scenarios });

const at = (x: number, y: number) => ({ x, y });
const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const hex = (bits: bigint) => bits.toString(16).padStart(16, "0");
const say = (name: string, value = Number.NaN) =>
  console.log(`${name} ${hex(new DataView(Float64Array.of(value).buffer).getBigUint64(0, true))}`);

function run(ticks: number) {
  for (let i = 0; i < ticks; i++) {
    w.step();
    for (const e of w.events()) {
      say(`event ${e.kind} at ${e.at.x},${e.at.y} tag ${e.tag.toString(16)} '${e.name}' value`, e.value);
    }
    const droplet = w.spray().at(-1);
    if (droplet) say("spray", droplet.at.z);
  }
}

function grow({ name, tag, seconds }: p.Workbench): p.DeviceReport {
  const air = w.gas(at(5, 8));
  const moles = air.remove({ share: 0.01, only: w.substance("nitrogen") });
  air.addGas({ moles: { oxygen: moles } });
  w.mixture(p.solidAt(at(5, 8))).addHeat(Number(tag) * seconds);
  return { power: name === "planter" ? 40 : 0, flow: moles / seconds };
}

// Lay.
const rules: p.Rules = {
  ...p.ruleSet("physical"),
  items: [
    { name: "ore", flashPoint: 400, gas: { carbon_dioxide: 0.01 }, reagent: "ore" },
    { name: "métal", flashPoint: 900 },
  ],
  recipes: [{ product: "métal", reagents: { ore: 1 } }],
};
let w = new p.World({ bounds: box(-1, 0, 40, 12), rules, edgeSpace: true, settings: { airSpeed: 15 } });
const palette = [
  { kind: TileKind.Wall, material: "steel" },
  { kind: TileKind.Floor, material: "steel", gas: p.air() },
  { kind: TileKind.Floor, material: "concrete", gas: p.air(), liquid: { mix: { water: 1 }, depth: 1.8 } },
];
const choices = Uint16Array.from({ length: 40 * 12 }, (_, i) => {
  const { x, y } = at((i % 40) - 1, Math.floor(i / 40));
  return [-1, 8, 16, 38].includes(x) || y === 0 || y === 11 ? 0 : x < 32 ? 1 : 2;
});
w.setTiles(w.bounds(), palette, choices);
w.setTile(at(8, 5), { kind: TileKind.Door, material: "steel" });
w.setTile(at(12, 4), { kind: TileKind.Floor, liquid: { mass: { water: 5 }, temperature: 250 } });
w.addBarrier({ at: at(3, 3), side: Side.East, material: "glass", gap: 0.01 });
w.addWatcher({ at: at(1, 5), field: Field.Pressure, threshold: 90e3, tag: (1n << 63n) + 5n });

// Furnish.
const stove = w.addBody({ cells: box(10, 2, 2, 1), material: "copper", mass: 2, power: 20e3, overheat: 330, tag: 7n });
const crucible = w.addContainer({ volume: 0.5, gas: { moles: { argon: 20 }, temperature: 600 }, cells: [at(14, 2)] });
w.addBond({ body: stove, container: crucible, conductance: 3 });
const furnace = w.addFurnace({ container: crucible });
w.feedFurnace(furnace, "ore", 100);
w.addHeater({ cells: [at(12, 4)], immersed: true, power: 1e6 });
w.addSpring({ cells: [at(18, 2), at(19, 2)], rate: 0.01, drop: 0.001, seed: 9n });
const crate = w.addFloater({ at: { x: 33, y: 5, z: 1.8 }, size: { x: 0.8, y: 0.8, z: 0.5 }, mass: 100 });
const unit = new p.Unit({ temperature: 345, fans: [{}, { maxSpeed: 50 }] });
unit.setLoad({ power: 900 });
const robot = w.addUnit({ unit, at: at(13, 8) });
unit.free();
w.setCustomRun(grow);
const planter = w.addCustom({ name: "planter", tag: 3n });
w.traceHeat(box(10, 2, 1, 1));

// Plumb.
const tank = w.addContainer({ volume: 2, gas: { mix: { oxygen: 1, nitrogen: 3 }, pressure: 2e6 } });
w.layPipe({ layer: 1 }, at(10, 9), at(2, 9), at(2, 7));
w.layPipe({ model: "line" }, at(36, 9), at(20, 9));
const pump = w.addDevice({ model: "pump", from: p.containerPort(tank), to: p.pipeAt(at(10, 9), 1), rate: 0.005 });
w.addDevice({ model: "vent", from: p.pipeAt(at(2, 7), 1), to: p.gasAt(at(2, 7)) });
w.addDevice({ model: "pump", from: p.liquidAt(at(36, 9)), to: p.pipeAt(at(36, 9), 0), only: ["water"] });
const cabin = p.gasAt(at(2, 5));
w.setControl(pump, {
  when: {
    any: [
      { port: cabin, field: Field.Pressure, threshold: 99e3, below: true },
      { port: p.bodyPort(stove), field: Field.Temperature, threshold: 300 },
    ],
  },
  pid: { port: cabin, field: Field.Pressure, setpoint: 110e3, p: 1e-5, i: 1e-6 },
});
run(10);

// Disturb.
w.setTile(at(-1, 5), { kind: TileKind.Outside });
const leak = w.gas(at(12, 7)).as("leak");
leak.addGas({ moles: { methane: 8 } });
w.ignite(at(12, 7), 2000);
say("breath", w.gas(at(4, 4)).moveTo(w.contents(tank), { volume: 0.01 }));
w.build(at(4, 1), { kind: TileKind.Wall }, w.dig(at(6, 1)));
w.setBody(stove, { ...w.body(stove), clothing: 0.001 });
run(20);

// Save and load.
const saved = w.save();
const sum = saved.reduce((sum, byte) => (31 * sum + byte) % 1000003, 0);
say("save", sum);
w.free();
w = p.load(saved, { threads: 2 });
w.setCustomRun(grow);
w.unit(robot).setLoad({ power: 1500 });
w.setDoor(at(8, 5), true);
w.startRecording(1);
run(10);

// Roll back.
const before = new p.Snapshot();
w.snapshot(before);
w.removeDevice(planter);
w.setTile(at(38, 5), { kind: TileKind.Outside });
run(5);
w.restore(before);
run(10);

// Dock.
const shuttle = new p.World({ bounds: box(0, 0, 3, 3) });
shuttle.setTiles(shuttle.bounds(), [{ kind: TileKind.Floor, gas: p.air() }]);
w.setTile(at(-1, 5), { kind: TileKind.Floor });
const docking = p.dock(w, shuttle, { faces: [{ a: at(-1, 5), sideA: Side.West, b: at(2, 1), sideB: Side.East }] });
for (let i = 0; i < 5; i++) {
  run(1);
  shuttle.step();
  docking.step();
}
docking.undock();
say("shuttle", shuttle.gas(at(1, 1)).pressure());

// Advance.
for (let ticks = 0, seconds = 1; ticks < 10; seconds = 0) ticks += w.advance(seconds, 1e-6).ticks;
say("time", w.time());

// Read.
const row = new Float64Array(4);
const texture = new Float32Array(4);
w.read(p.molesOf(w.substance("carbon_dioxide")), box(11, 6, 2, 2), row);
w.read32(Field.Depth, box(30, 5, 4, 1), texture);
for (let i = 0; i < 4; i++) {
  say("smoke", row[i]);
  say("depth", texture[i]);
}
say("changed", w.changed(0n).changed.at(-1)?.width);
say("leak", w.roomAt(at(2, 2))?.leak.y);
say("stove", w.sense(Field.Temperature, p.bodyPort(stove)));
say("flow", w.heatFlows(at(10, 2))[0]?.watts);
say("crate", w.floater(crate).def.at.x);
say("packet", w.mixture(p.pipeAt(at(34, 9), 0)).mass());
say("pipes", w.pipes().length);
say("throttle", w.device(pump).throttle);
say("planter", w.device(planter).report.flow);
say("robot", w.unit(robot).status().temperature);
const { product, grams } = w.tapFurnace(furnace);
say(product, grams);
const ledger = w.ledger();
console.log(`balanced ${ledger.balanced}`);
for (const line of ledger.lines) {
  say(`line ${line.name}`, line.energy);
  for (const [name, moles] of Object.entries(line.moles)) say(`  ${name}`, moles);
}

const pond = new p.Pond({ width: 16, height: 16 });
const heights = new Float32Array(256);
pond.drop(8, 8, 3, 1);
pond.step();
pond.heights(heights);
say("ripple", heights[8 * 16 + 9]);

const { world: replayed, divergence } = p.replay(w.saveRecording());
console.log(`${divergence.diverged ? "diverged" : "replayed"} ${hex(replayed.hash())}\nhash ${hex(w.hash())}`);

if (scenarios) {
  const text = `
    duration: 2 s
    params: {power: 1 kW}
    map: "..."
    legend: {".": {floor: steel, gas: air}}
    things: {stove: {type: heater, cells: [0, 0], power: $power}}
    probes: {air: {cells: [1, 0], read: temperature}}
    expect: [{probe: air, at: 2 s, above: 20 °C}]`;
  const playing = p.parseScenario("stove.yaml", text, { set: { power: "5 kW" } }).start();
  while (!playing.done()) playing.step();
  for (const probe of playing.probes()) say(`scenario ${probe.name}`, probe.last);
  console.log(`scenario ${playing.passed()} ${hex(playing.world().hash())}`);
  say("scenario rules", p.parseRules("slow.yaml", "extends: physical\ntick: 0.5 s\n").tick);
}
