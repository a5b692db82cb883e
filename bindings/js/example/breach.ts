// A cabin in space loses a wall tile.
import { air, EventKind, Field, init, TileKind, World } from "plenum";

await init();
const world = new World({ bounds: { width: 12, height: 12 }, edgeSpace: true });
const cabin = { x: 1, y: 1, width: 10, height: 10 };
world.setTiles(world.bounds(), [{ kind: TileKind.Wall, material: "steel" }]);
world.setTiles(cabin, [{ kind: TileKind.Floor, material: "steel", gas: air() }]);
world.step();

world.setTile({ x: 0, y: 5 }, { kind: TileKind.Outside });
const pressures = new Float32Array(100);
do {
  world.step();
  for (const { kind, at } of world.events()) {
    if (kind === EventKind.Breached) console.log(`breach at ${at.x}, ${at.y}`);
  }
  world.read32(Field.Pressure, cabin, pressures);
} while (Math.max(...pressures) > 10e3);

console.log(`unbreathable after ${world.time().toFixed(0)} s`);
world.free();
