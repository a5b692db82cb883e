// Mistakes that a JavaScript program can make. Run it with --expose-gc. The tests share one module, in order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { air, ErrorCode, Field, init, load, loadExample, PlenumError, replay, Snapshot, TileKind, World } from "plenum";

const here = { x: 1, y: 1 };

function room(side = 4) {
  const world = new World({ bounds: { width: side, height: side }, edgeSpace: true });
  world.setTiles(world.bounds(), [{ kind: TileKind.Floor, gas: air() }]);
  return world;
}

function fails(code, words, call) {
  assert.throws(call, PlenumError);
  assert.throws(call, { code: ErrorCode[code], message: words });
}

test("init comes first, can be tried again, and loads once", async () => {
  assert.throws(room, /call init/);
  await assert.rejects(init({ wasm: new Uint8Array(8) }), WebAssembly.CompileError);
  await Promise.all([init(), init()]);
  await assert.rejects(init({ scenarios: true }), /first call/);
  fails("ErrUnsupported", /scenario/, () => loadExample("breach"));
});

test("bad arguments are named, and change nothing", () => {
  const w = room();
  const heater = w.addHeater({ cells: [here] });
  const before = w.hash();
  const loop = { all: [] };
  loop.all.push(loop);
  fails("ErrBounds", /9, 9/, () => w.setTile({ x: 9, y: 9 }, {}));
  fails("ErrInvalid", /no field presure, only .*pressure/, () => w.gas(here).addGas({ presure: 1 }));
  fails("ErrInvalid", /x must be a whole number/, () => w.setTile({ x: 1.5, y: 1 }, {}));
  fails("ErrInvalid", /plain object, not Array/, () => w.setTile([1, 1], {}));
  fails("ErrInvalid", /plain object, not Map/, () => w.gas(here).addGas({ moles: new Map([["oxygen", 1]]) }));
  fails("ErrInvalid", /moles.oxygen must be a number/, () => w.gas(here).addGas({ moles: { oxygen: "1" } }));
  fails("ErrInvalid", /tag must be a bigint/, () => w.addWatcher({ tag: 7 }));
  fails("ErrInvalid", /NUL/, () => w.substance("oxygen\0"));
  fails("ErrInvalid", /Float32Array, not Float64Array/, () => w.read32(Field.Pressure, w.bounds(), new Float64Array(16)));
  fails("ErrInvalid", /room for 15/, () => w.read32(Field.Pressure, w.bounds(), new Float32Array(15)));
  fails("ErrInvalid", /contains itself/, () => w.setControl(heater, { when: loop }));
  fails("ErrInvalid", /a Snapshot, not World/, () => w.restore(w));
  fails("ErrInvalid", /another world/, () => w.restore(new Snapshot()));
  fails("ErrNull", /x is missing/, () => w.gas({ X: 1, Y: 1 }).pressure());
  fails("ErrNull", /tile is missing/, () => w.setTile(here));
  fails("ErrNull", /field is missing/, () => w.value(Field.Presure, here));
  fails("ErrNotFound", /never made/, () => w.body(5n));
  fails("ErrDamaged", /./, () => load(w.save().subarray(0, 100)));
  assert.equal(w.hash(), before);
  w.free();
  w.free();
  fails("ErrHandle", /freed/, () => w.step());
});

test("a game's own object can be a position, and a mixture does not follow it", () => {
  const w = room();
  const player = { x: 1, y: 1, health: 3 };
  const gas = w.gas(player);
  assert.equal(Math.round(w.value(Field.Pressure, player)), 101325);
  player.x = 99;
  assert.equal(Math.round(gas.pressure()), 101325);
  assert.equal(w.value(Field.Pressure, player), undefined);
});

test("a vector that is iterable, as in three.js, can be a position or a vector", () => {
  class Vector2 {
    x = 1;
    y = 2;
    *[Symbol.iterator]() {
      yield* [this.x, this.y];
    }
  }
  const w = room();
  w.setTile(new Vector2(), { kind: TileKind.Door });
  assert.equal(w.tile({ x: 1, y: 2 }).kind, TileKind.Door);
  const ball = w.addFloater({ at: here, velocity: new Vector2(), radius: 0.1, mass: 1 });
  assert.deepEqual(w.floater(ball).def.velocity, { x: 1, y: 2, z: 0 });
});

test("a read touches only its part of an array, while the memory grows", () => {
  const w = room(700);
  const atlas = new Float32Array(700 * 700 + 3).fill(-1);
  w.read32(Field.Pressure, w.bounds(), atlas.subarray(1));
  assert.deepEqual([0, 1, -3, -2].map((i) => Math.round(atlas.at(i))), [-1, 101325, 101325, -1]);
  w.free();
});

test("what a custom device throws comes out after the step", () => {
  const w = room();
  w.addCustom({ tag: 1n });
  const second = w.addCustom({ tag: 2n });
  w.setCustomRun(({ tag }) => {
    if (tag === 1n) throw new SyntaxError();
    fails("ErrBusy", /middle of a step/, () => w.step());
    return { power: 5 };
  });
  assert.throws(() => w.step(), SyntaxError);
  assert.deepEqual([w.ticks(), w.device(second).report.power, w.ledger().balanced], [1, 5, true]);
});

test("a replay under other rules names the tick at which it parts", () => {
  const w = room();
  w.startRecording(1);
  w.step();
  const { rules } = w.def();
  rules.substances[0].gasHeatCapacity *= 2;
  assert.deepEqual(replay(w.saveRecording(), { rules }).divergence, { diverged: true, tick: 1, agreed: 0 });
});

test("worlds that are freed, or dropped, give their memory back", async () => {
  const megabytes = () => process.memoryUsage().rss / 2 ** 20;
  const churn = async (rounds) => {
    for (let i = 0; i < rounds; i++) {
      const w = room(300); // 10 MB
      if (i % 2) {
        w.setCustomRun(() => w.time());
        w.free();
      }
      gc();
      await setTimeout();
    }
  };
  await churn(10);
  const before = megabytes();
  await churn(60);
  assert.ok(megabytes() - before < 100, `${megabytes() - before} MB more`);
});

test("a world too large for WebAssembly is refused", () => {
  fails("ErrMemoryLimit", /./, () => room(7000));
  assert.equal(room().ticks(), 0);
});
