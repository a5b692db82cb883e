# A generator runs a polar hut's heater, lamp and radio, and charges a battery, until its tank is dry.
# The battery then gives at most 600 W: the radio keeps all of its power, the heater browns out, and the lamp goes dark.
#
#   plenum run blackout --set battery=0.2kWh      # the radio dies
version: 1
title: Blackout
description: A generator runs dry, and a battery keeps the radio going.
duration: 45 min
show: temperature
params:
  fuel: 0.1 kg
  battery: 0.5 kWh
settings:
  tick: 0.5 s
map: |
  ~~~~~~~~~~~~~~
  ~~~~#########~
  ~~~~#.......#~
  ~~~~#.......#~
  ~~~~#.......#~
  ~~~~#########~
  ~~~~~~~~~~~~~~
legend:
  "~": {outside: {mix: air, temperature: -20 °C}}
  "#": {wall: wood, temperature: 0 °C}
  ".": {floor: wood, temperature: 0 °C, gas: {mix: air, temperature: 0 °C}}
things:
  mains: {type: wire, path: [[2, 3], [11, 3]], loss: 2 %}
  tank: {type: tank, cells: [2, 1], volume: 200 L, gas: {mass: {methane: $fuel}, temperature: -20 °C}}
  # 2 kW at 30 % takes 6.7 kW of methane, at 50 MJ/kg.
  generator: {type: generator, cells: [2, 3], circuit: mains, power: 2 kW, efficiency: 30 %, from: tank, takes: methane, mass_rate: 0.133 g/s}
  battery: {type: battery, cells: [5, 3], circuit: mains, capacity: $battery, power: 600 W, charge: 50 %}
  radio: {type: load, cells: [11, 3], circuit: mains, power: 100 W, priority: 2}
  heater: {type: heater, cells: [9, 3], circuit: mains, power: 1 kW, priority: 1}
  lamp: {type: load, cells: [7, 3], circuit: mains, power: 60 W}
probes:
  charge: {thing: battery, read: charge}
  load: {thing: mains, read: load}
  radio: {thing: radio, read: supply}
  heater: {thing: heater, read: power}
  lamp: {thing: lamp, read: power}
  air: {cells: [5, 2, 11, 4], read: temperature}
expect:
  - {probe: radio, above: 99 %}
  - {probe: lamp, at: 10 min, above: 59 W}
  # 600 W, less 2 % for the wire and 100 W for the radio, is 488 W.
  - {probe: heater, at: 30 min, above: 487 W, below: 489 W}
  - {probe: lamp, at: 30 min, below: 1 W}
