title: The submarine
description: The sea is coming in below, and the stores are burning. Catch your breath where air is trapped.
view: side
rules: rules.yaml
settings: {tick: 16.666666667 ms, air_speed: 8 m/s, heat_speed: 20, threads: 1} # a tick is a frame
map:
  file: submarine.tmx
  tiles: {sea: s, hull: "#", porthole: O, machine: m, engine: E, door: +, hatch: "=", panel: ":", ladder: "|",
    vent: v, helm: H, bunk: b, plant: p, start: "@", barrel: c, flooded: w, leak: L, crate: k, fuse box: f}
legend:
  s: {wall: inert}
  "#": &wall {wall: steel}
  O: *wall
  m: *wall
  E: *wall
  +: &door {door: steel, gas: air}
  "=": *door
  ":": &air {floor: steel, gas: air}
  "|": *air
  v: *air
  H: *air
  b: *air
  p: *air
  "@": *air
  c: *air
  w: &flooded {floor: steel, liquid: {mix: water, fill: 100 %}}
  L: *flooded
  k: &wood {floor: wood, gas: air}
  f: *wood
