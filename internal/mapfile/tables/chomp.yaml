# CHOMPStation and its derivatives, as of 2023.
codebase: chomp
signs:
  - /turf/simulated/floor/tiled
  - /turf/simulated/floor/reinforced
  - /turf/simulated/open
  - /obj/effect/wingrille_spawn
  - /obj/effect/floor_decal
  - /obj/machinery/door/blast
  - /obj/structure/window/reinforced/full

gas_numbers: {3: o2, 4: n2, 5: co2, 6: phoron, 7: n2o, 8: methane}
synonyms: {use_power: "on", unlocked: "on", set_flow_rate: transfer_rate}

types:
  /turf/space: {class: space}
  /turf/simulated/wall: {class: wall, material: wall}
  /turf/simulated/mineral: {class: wall, material: wall}
  /turf/simulated/mineral/floor: {class: floor, material: floor}
  /turf/simulated/shuttle/wall: {class: wall, material: wall}
  /turf/unsimulated/wall: {class: wall, material: wall}
  /turf/simulated/floor: {class: floor}
  /turf/simulated/shuttle/floor: {class: floor}
  /turf/simulated/shuttle/plating: {class: floor}
  /turf/unsimulated/floor: {class: floor}
  /turf/simulated/open: {class: hole}
  /turf/unsimulated/mask: {class: floor, warning: "Placeholders that the game builds over at start-up are read as floor"}

  /turf/simulated/floor/**/nitrogen: {gas: {nitrogen: 82}}
  /turf/simulated/floor/reinforced: {material: reinforced_floor}
  /turf/simulated/floor/reinforced/airmix: {gas: {oxygen: 1100, nitrogen: 4100}}
  /turf/simulated/floor/reinforced/nitrogen: {gas: {nitrogen: 90000}}
  /turf/simulated/floor/reinforced/oxygen: {gas: {oxygen: 40000}}
  /turf/simulated/floor/reinforced/phoron: {gas: {phoron: 25000}}
  /turf/simulated/floor/reinforced/carbon_dioxide: {gas: {carbon_dioxide: 25000}}
  /turf/simulated/floor/reinforced/n20: {gas: {nitrous_oxide: 10000}}

  /obj/effect/wingrille_spawn: {class: window_spawner, material: window}
  /obj/structure/window/**/full: {blocks: cell}

  # A firedoor called border_only fills its tile here, so it needs no rule.
  /obj/machinery/door/blast: {class: door, shutter: true}
  /obj/machinery/door/blast/**/open: {open: true}
  /obj/machinery/door/**/multi_tile: {width: 2, dir: east}
  /obj/structure/plasticflaps/mining: {class: blocker}

  # Layers: 1 ordinary, 2 supply, 3 scrubbers, 4 fuel, 5 auxiliary.
  /obj/machinery/atmospherics/**/supply: {layers: [2]}
  /obj/machinery/atmospherics/**/scrubbers: {layers: [3]}
  /obj/machinery/atmospherics/**/fuel: {layers: [4]}
  /obj/machinery/atmospherics/**/aux: {layers: [5]}
  /obj/machinery/atmospherics/pipe/**/universal: {layers: [1, 2, 3, 4, 5]}
  /obj/machinery/atmospherics/pipe/zpipe/up: {machine: pipe, ports: [front, up]}
  /obj/machinery/atmospherics/pipe/zpipe/down: {machine: pipe, ports: [front, down]}
  /obj/machinery/atmospherics/unary/vent_pump: {layers: [1, 2]}
  /obj/machinery/atmospherics/unary/vent_scrubber: {layers: [1, 3], takes: [co2, phoron]}
  /obj/machinery/atmospherics/binary/dp_vent_pump: {layers: [1, 2, 3]}
  /obj/machinery/atmospherics/valve/shutoff: {layers: [1, 2, 3], set: {"on": 1}}
  /obj/machinery/atmospherics/tvalve/**/mirrored: {ports: [back, front, left]}
  /obj/machinery/atmospherics/tvalve/**/bypass: {set: {state: 1}}
  /obj/machinery/atmospherics/omni: {set: {"on": 1, target_pressure: 7500}}
  /obj/machinery/atmospherics/omni/atmos_filter: {machine: omni_filter}
  /obj/machinery/atmospherics/omni/mixer: {machine: omni_mixer}
  /obj/machinery/portable_atmospherics/canister: {set: {start_pressure: 4559.625, filled: 1}}
  /obj/machinery/portable_atmospherics/canister/air/airlock: {set: {start_pressure: 303.975}}
  /obj/machinery/portable_atmospherics/canister/empty: {set: {start_pressure: 0}}
