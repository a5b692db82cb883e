# Goonstation, as of 2020.
codebase: goonstation
signs:
  - /turf/simulated/wall/auto
  - /obj/wingrille_spawn
  - /obj/firedoor_spawn
  - /obj/window
  - /obj/grille
  - /obj/cable
  - /obj/machinery/door/airlock/pyro

gases: {farts: none}

types:
  /turf/space: {class: space}
  /turf/simulated/wall: {class: wall, material: wall}
  /turf/simulated/wall/false_wall: {open: true}
  /turf/simulated/shuttle/wall: {class: wall, material: wall}
  /turf/unsimulated/wall: {class: wall, material: wall}
  /turf/simulated/floor: {class: floor}
  /turf/simulated/grimycarpet: {class: floor}
  /turf/simulated/shuttle/floor: {class: floor}
  /turf/unsimulated/floor: {class: floor}
  /turf/unsimulated/nicegrass: {class: floor}
  /turf/simulated/floor/engine: {material: reinforced_floor}

  /obj/wingrille_spawn: {class: window_spawner, material: window}
  /obj/window: {class: window, blocks: edge, dir: northeast, material: window}
  /obj/firedoor_spawn: {class: firedoor, open: true, material: door}
  /obj/forcefield/energyshield/perma: {class: blocker}

  /obj/machinery/atmospherics/**/vertical: {dir: north}
  /obj/machinery/atmospherics/**/horizontal: {dir: east}
  /obj/machinery/atmospherics/unary/vent_pump/toxlab_chamber_to_tank:
    set: {"on": 1, pump_direction: 0, pressure_checks: 2, internal_pressure_bound: 4000}
