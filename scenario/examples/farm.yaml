# A farm is watered with 5 kg/s from a geyser at 95 °C. Cooling that to 30 °C takes 1,358 kDTU/s, which is
# put into the farm's basin here. An aquatuner takes 14 K from 10 kg of the basin's water a second,
# which is 585 kDTU/s, so two fall short and three are enough.
#
#   plenum solve farm --vary tuners=0..8
version: 1
title: Aquatuners for a farm
description: How many aquatuners hold a farm under 30 °C?
rules: oni
view: side
show: temperature
duration: 2 cycles
params: {tuners: 3, heat: 1358 kDTU/s}
map: |
  IIIIIIIIIIII
  IooooooIsssI
  IooooooIsssI
  IIIIIIIIIIII
legend:
  "I": {wall: inert}
  "o": {gas: {mass: {oxygen: 2 kg}}}
  "s": {gas: {mass: {steam: 500 kg}, temperature: 130 °C}}
things:
  basin: {type: tank, cells: [1, 1, 6, 2], volume: 3 m³, liquid: {mass: {water: 2 t}}, conductance: 100 kW/K}
  load: {type: heater, thing: basin, power: $heat}
  chilled: {type: tank, volume: 1 m³}
  aquatuner:
    type: aquatuner
    count: $tuners
    cells: [8, 1]
    from: basin
    to: chilled
    material: steel
    overheat: 325 °C
    start_temperature: 130 °C
    when: {thing: basin, read: temperature, above: 25 °C, hysteresis: 4 K}
  return: {type: liquid_vent, from: chilled, to: basin, mass_rate: 200 kg/s, target_mass: none}
  # This stands for the steam turbines. The example aquatuner has a real one.
  turbines: {type: heater, cells: [8, 1, 10, 2], power: -10 MW, target: 130 °C}
probes:
  farm: {cells: [1, 1, 6, 2], read: temperature}
  used: {thing: aquatuner, read: energy}
expect:
  - {probe: farm, below: 30 °C}
