# Paradise Station and its derivatives, as of 2019.
codebase: paradise
signs:
  - /turf/simulated/floor/plasteel
  - /obj/effect/spawner/window
  - /obj/structure/window/full
  - /obj/structure/spacepoddoor
  - /obj/machinery/door/poddoor/multi_tile

gas_numbers: {0: plasma, 1: o2, 2: n2, 3: co2, 4: n2o}

types:
  /turf/space: {class: space}
  /turf/simulated/wall: {class: wall, material: wall}
  /turf/simulated/mineral: {class: wall, material: wall}
  /turf/simulated/shuttle/wall: {class: wall, material: wall}
  /turf/unsimulated/wall: {class: wall, material: wall}
  /turf/simulated/floor: {class: floor}
  /turf/simulated/shuttle/floor: {class: floor}
  /turf/simulated/shuttle/floor4: {class: floor}
  /turf/simulated/shuttle/plating: {class: floor}
  /turf/unsimulated/floor: {class: floor}

  /turf/simulated/shuttle/**/vox: {gas: {nitrogen: 104}}
  /turf/simulated/floor/engine: {material: reinforced_floor}
  # Spelt with a zero. The gas is added to the floor's ordinary air.
  /turf/simulated/floor/engine/n20: {gas: {oxygen: 22, nitrogen: 82, nitrous_oxide: 6000}}

  /obj/effect/spawner/window: {class: window_spawner, material: window}
  /obj/structure/window/full: {blocks: cell}
  /obj/structure/shuttle/window: {class: window, material: window}

  /obj/machinery/door/airlock/multi_tile: {width: 2, dir: east}
  /obj/machinery/door/poddoor/multi_tile/two_tile_ver: {width: 2, dir: north}
  /obj/machinery/door/poddoor/multi_tile/three_tile_ver: {width: 3, dir: north}
  /obj/machinery/door/poddoor/multi_tile/four_tile_ver: {width: 4, dir: north}
  /obj/machinery/door/poddoor/multi_tile/two_tile_hor: {width: 2, dir: east}
  /obj/machinery/door/poddoor/multi_tile/three_tile_hor: {width: 3, dir: east}
  /obj/machinery/door/poddoor/multi_tile/four_tile_hor: {width: 4, dir: east}
  /obj/structure/plasticflaps/mining: {class: blocker}
  /obj/structure/spacepoddoor: {class: blocker}

  # Layers: 1 ordinary, 2 supply, 3 scrubbers.
  /obj/machinery/atmospherics/**/supply: {layers: [2]}
  /obj/machinery/atmospherics/**/scrubbers: {layers: [3]}
  /obj/machinery/atmospherics/pipe/**/universal: {layers: [1, 2, 3]}
  /obj/machinery/atmospherics/unary/vent_pump: {layers: [1, 2]}
  /obj/machinery/atmospherics/unary/vent_scrubber: {layers: [1, 3]}
  /obj/machinery/atmospherics/binary/dp_vent_pump: {layers: [1, 2, 3]}
  /obj/machinery/atmospherics/trinary/filter: {takes: [plasma]}
