# /tg/station and its derivatives, as of 2023.
codebase: tg
signs: [/turf/open, /turf/closed, /obj/effect/spawner/structure, /obj/machinery/atmospherics/components]

gases: {bz: none, freon: none, halon: none, healium: none, miasma: none, nitrium: none, nob: none,
  pluox: none, proto_nitrate: none, tritium: none}

types:
  /turf/closed: {class: wall, material: wall}
  /turf/open/space: {class: space}
  /turf/open/space/openspace: {hole: true}
  /turf/open/openspace: {class: hole}
  /turf/open/floor: {class: floor}
  /turf/open/misc: {class: floor}
  /turf/open/indestructible: {class: floor}

  /turf/open/**/telecomms: {gas: {n2: 100}, temperature: 80}
  /turf/open/**/kitchen_coldroom: {gas: {o2: 26, n2: 97}, temperature: 259.15}
  /turf/open/**/coldroom: {gas: {o2: 26, n2: 97}, temperature: 259.15}
  # The game draws a planet's air at random in each round.
  /turf/open/**/icemoon: {warning: "Planetary air is read as ordinary air"}
  /turf/open/**/lavaland: {warning: "Planetary air is read as ordinary air"}
  /turf/open/**/lava_land_surface: {warning: "Planetary air is read as ordinary air"}

  /turf/open/floor/engine: {material: reinforced_floor}
  /turf/open/floor/engine/hull: {gas: {}}
  /turf/open/floor/engine/air: {gas: {o2: 2644, n2: 10580}}
  /turf/open/floor/engine/o2: {gas: {o2: 100000}}
  /turf/open/floor/engine/n2: {gas: {n2: 100000}}
  /turf/open/floor/engine/plasma: {gas: {plasma: 70000}}
  /turf/open/floor/engine/co2: {gas: {co2: 50000}}
  /turf/open/floor/engine/n2o: {gas: {n2o: 6000}}
  /turf/open/floor/engine/bz: {gas: {bz: 100000}}
  /turf/open/floor/engine/freon: {gas: {freon: 100000}}
  /turf/open/floor/engine/h2: {gas: {hydrogen: 100000}}
  /turf/open/floor/engine/halon: {gas: {halon: 100000}}
  /turf/open/floor/engine/healium: {gas: {healium: 100000}}
  /turf/open/floor/engine/hypernoblium: {gas: {nob: 100000}}
  /turf/open/floor/engine/miasma: {gas: {miasma: 100000}}
  /turf/open/floor/engine/nitrium: {gas: {nitrium: 100000}}
  /turf/open/floor/engine/pluoxium: {gas: {pluox: 100000}}
  /turf/open/floor/engine/proto_nitrate: {gas: {proto_nitrate: 100000}}
  /turf/open/floor/engine/tritium: {gas: {tritium: 100000}}

  /obj/effect/spawner/structure/window: {class: window_spawner, material: window}
  /obj/effect/spawner/structure/window/hollow: {blocks: all_edges}
  /obj/effect/spawner/structure/window/hollow/**/end: {blocks: three_edges}
  /obj/effect/spawner/structure/window/hollow/**/middle: {blocks: opposite_edges}
  /obj/effect/spawner/structure/window/hollow/**/directional: {blocks: edge}
  /obj/structure/window/**/fulltile: {blocks: cell}
  /obj/structure/window/**/shuttle: {blocks: cell}
  /obj/structure/window/**/plastitanium: {blocks: cell}

  /obj/machinery/door/firedoor/border_only: {blocks: edge}
  /obj/machinery/door/airlock/multi_tile: {width: 2, across: true}
  /obj/structure/plasticflaps: {class: blocker}
  /obj/structure/tramwall: {class: blocker, material: wall}

  /obj/modular_map_root: {warning: "Rooms that the game loads from other files at start-up are missing"}

  /obj/machinery/atmospherics: {layers: [3]}
  /obj/machinery/atmospherics/**/layer1: {layers: [1]}
  /obj/machinery/atmospherics/**/layer2: {layers: [2]}
  /obj/machinery/atmospherics/**/layer4: {layers: [4]}
  /obj/machinery/atmospherics/**/layer5: {layers: [5]}
  /obj/machinery/atmospherics/**/supply: {colour: blue}
  /obj/machinery/atmospherics/**/scrubbers: {colour: red}
  /obj/machinery/atmospherics/**/brown: {colour: brown}
  /obj/machinery/atmospherics/**/cyan: {colour: cyan}
  /obj/machinery/atmospherics/**/dark: {colour: dark}
  /obj/machinery/atmospherics/**/green: {colour: green}
  /obj/machinery/atmospherics/**/orange: {colour: orange}
  /obj/machinery/atmospherics/**/pink: {colour: pink}
  /obj/machinery/atmospherics/**/purple: {colour: purple}
  /obj/machinery/atmospherics/**/violet: {colour: violet}
  /obj/machinery/atmospherics/**/yellow: {colour: yellow}

  # A smart pipe's shape is only its picture in the editor.
  /obj/machinery/atmospherics/pipe/smart: {machine: pipe, smart: true, ports: &all [front, left, back, right]}
  /obj/machinery/atmospherics/pipe/smart/simple: {ports: *all}
  /obj/machinery/atmospherics/pipe/smart/manifold: {ports: *all}
  /obj/machinery/atmospherics/pipe/bridge_pipe: {machine: pipe, ports: [back, front]}
  /obj/machinery/atmospherics/pipe/color_adapter: {machine: pipe, ports: [back, front]}
  /obj/machinery/atmospherics/pipe/layer_manifold: {machine: pipe, ports: [back, front], layers: [1, 2, 3, 4, 5]}
  /obj/machinery/atmospherics/pipe/heat_exchanging/junction: {machine: pipe, ports: [back, front]}
  /obj/machinery/atmospherics/pipe/multiz: {machine: pipe, ports: [front, up, down]}

  /obj/machinery/atmospherics/**/monitored: {set: {"on": 1}}
  /obj/machinery/atmospherics/components/unary/outlet_injector/monitored: {set: {transfer_rate: 200}}
  /obj/machinery/atmospherics/components/unary/vent_pump/high_volume/siphon: {set: {internal_pressure_bound: 2000}}
  /obj/machinery/atmospherics/components/binary/pressure_valve: {machine: gate, ports: [back, front], set: {regulate_mode: 1}}
  /obj/machinery/atmospherics/components/trinary/filter/atmos: {set: {"on": 1}}
  /obj/machinery/atmospherics/components/trinary/filter/**/o2: {takes: [o2]}
  /obj/machinery/atmospherics/components/trinary/filter/**/n2: {takes: [n2]}
  /obj/machinery/atmospherics/components/trinary/filter/**/co2: {takes: [co2]}
  /obj/machinery/atmospherics/components/trinary/filter/**/n2o: {takes: [n2o]}
  /obj/machinery/atmospherics/components/trinary/filter/**/plasma: {takes: [plasma]}
  /obj/machinery/atmospherics/components/trinary/mixer/airmix: {set: {"on": 1, node1_concentration: 0.79, target_pressure: 4500}}
  /obj/machinery/atmospherics/components/trinary/mixer/**/inverse: {set: {node1_concentration: 0.21}}
  /obj/machinery/atmospherics/components/tank: {set: {volume: 2500, start_pressure: 10000}}
  /obj/machinery/portable_atmospherics/canister: {set: {volume: 2000}}
  /obj/machinery/portable_atmospherics/canister/anesthetic_mix: {gas: {o2: 65, n2o: 35}}
  /obj/machinery/portable_atmospherics/canister/bz: {gas: {bz: 1}}
  /obj/machinery/portable_atmospherics/canister/freon: {gas: {freon: 1}}
  /obj/machinery/portable_atmospherics/canister/miasma: {gas: {miasma: 1}}
  /obj/machinery/portable_atmospherics/canister/tritium: {gas: {tritium: 1}}
  /obj/machinery/portable_atmospherics/canister/water_vapor: {gas: {water_vapor: 1}}
