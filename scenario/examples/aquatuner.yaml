# Oxygen Not Included's cooling loop. Water goes round through radiant line in a machine room. The
# aquatuner takes 14 K from each 10 kg packet, which is 585.06 kW, and gives that to a sealed room of
# steam. The turbine turns the steam back into water at 95 °C, and the same loop cools the turbine.
version: 1
title: An aquatuner and a steam turbine
description: A closed loop moves a machine room's heat into steam, and a turbine destroys it.
rules: oni
view: side
show: temperature
duration: 40 min
params:
  load: 530 kW    # with the turbine's own heat, just more than the aquatuner can move at 15 °C
  setting: 15 °C  # colder packets bypass the aquatuner, so that they cannot freeze
map: |
  IIIIIIIIIIIIIIIIIIIIII
  IhhhhhhhhhhIhhhhhhhhhI
  IhhhhhhhhhhIhhhhhhhhhI
  IhhhhhhhhhhIhhhhhhhhhI
  IhhhhhhhhhhIhhhhhhhhhI
  IhhhhhhhhhhIIIIIIIIIII
  IhhhhhhhhhhIsssssssssI
  IhhhhhhhhhhIsssssssssI
  IhhhhhhhhhhIsssssssssI
  IhhhhhhhhhhIsssssssssI
  IIIIIIIIIIIIIIIIIIIIII
legend:
  "I": {wall: ceramic, mass: 400 kg, insulated: true}
  "h": {gas: {mass: {hydrogen: 2 kg}}}
  "s": {gas: {mass: {steam: 5 kg}, temperature: 130 °C}}
things:
  machines: {type: heater, cells: [2, 3, 8, 8], power: $load}
  radiant: {type: radiant_line, liquid: water, path: [[20, 4], [20, 2], [2, 2], [2, 4], [9, 4], [9, 6], [2, 6], [2, 8], [10, 8]]}
  supply: {type: insulated_line, material: ceramic, liquid: water, path: [[10, 8], [14, 8], [15, 8], [15, 9]]}
  return: {type: insulated_line, material: ceramic, path: [[16, 8], [20, 8], [20, 4]]}
  # A packet takes the aquatuner if that is on. If not, it goes on a cell, and over the bypass.
  aquatuner:
    type: aquatuner
    cells: [15, 7]
    from: {pipe: [15, 8]}
    to: return
    material: steel
    overheat: 325 °C
    start_temperature: 130 °C
    when: {pipe: [15, 8], read: temperature, above: $setting}
  bypass: {type: bridge, from: supply, to: [17, 8]}
  turbine: {type: steam_turbine, cells: [13, 2], to: [13, 7]}
probes:
  steam: {cells: [13, 6, 17, 6], read: temperature}
  water: {pipe: [15, 8], read: temperature}
  moved: {thing: aquatuner, read: heat}
  destroyed: {thing: turbine, read: heat}
  drawn: {thing: turbine, read: power}
expect:
  - {probe: moved, after: 30 min, above: 585.0 kW, below: 585.1 kW}
