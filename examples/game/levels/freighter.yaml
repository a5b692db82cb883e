title: The freighter
description: A meteor shower has cracked a window, burst a water main and set the hold alight.
rules: rules.yaml
settings: {tick: 16.666666667 ms, air_speed: 8 m/s, heat_speed: 20, threads: 1} # a tick is a frame
map:
  file: freighter.tmx
  tiles: {space: "~", hull: "#", window: o, cracked window: x, porthole: O, machine: m, engine: E, door: +,
    deck: ., vent: v, helm: H, bunk: b, plant: p, start: "@", flooded: w, leak: L, barrel: c, planks: ",", crate: k, fuse box: f}
legend:
  "~": {outside: space}
  "#": &wall {wall: steel}
  o: *wall
  x: *wall
  O: *wall
  m: *wall
  E: *wall
  +: {door: steel, gas: air}
  .: &deck {floor: steel, gas: air}
  v: *deck
  H: *deck
  b: *deck
  p: *deck
  "@": *deck
  w: &flooded {floor: steel, gas: air, liquid: {mix: water, depth: 50 cm}}
  L: *flooded
  c: *flooded
  ",": &wood {floor: wood, gas: air}
  k: *wood
  f: *wood
