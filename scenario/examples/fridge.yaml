# A fridge made of plain parts and R-134a. The compressor draws vapour off the evaporator, whose liquid
# boils and so cools the box. The hot vapour condenses in the kitchen, and returns through a narrow valve.
version: 1
title: A fridge from plain parts
description: A compressor, a condenser, a valve and an evaporator cool an insulated box.
show: temperature
duration: 3 h
params:
  load: 500 W     # of whatever is in the box
  sweep: 0.3 L/s  # of the compressor
settings: {tick: 1 s}
map: |
  ~~~~~~~~~~~~~~~~
  ~########~~~~~~~
  ~#......#~~~~~~~
  ~#......#~~~~~~~
  ~#......#~~~~~~~
  ~#......#~~~~~~~
  ~#......#~~~~~~~
  ~########~~~~~~~
  ~~~~~~~~~~~~~~~~
legend:
  "~": {outside: air}
  "#": {wall: cork, mass: 5 kg, insulated: true}
  ".": {floor: inert, gas: air}
things:
  evaporator: {type: radiant_pipe, mass: 1 kg, surface: 1 m², path: [[7, 6], [5, 6], [5, 2], [7, 2]], liquid: {mix: r134a, volume: 0.3 L}}
  compressor: {type: pump, from: evaporator, to: condenser, phase: gas, rate: $sweep, efficiency: 70 %}
  condenser: {type: radiant_pipe, mass: 1 kg, surface: 0.5 m², path: [[11, 2], [13, 2], [13, 6], [11, 6]], liquid: {mix: r134a, volume: 0.3 L}}
  valve: {type: valve, from: condenser, to: evaporator, phase: liquid, area: 0.2 mm²}
  food: {type: heater, cells: [3, 4], power: $load}
probes:
  box: {cells: [2, 2, 7, 6], read: temperature}
  cold: {thing: evaporator, read: temperature}
  hot: {thing: condenser, read: temperature}
  work: {thing: compressor, read: power}
  low: {thing: evaporator, read: pressure}
  high: {thing: condenser, read: pressure}
expect:
  - {probe: box, after: 2.5 h, above: -2 °C, below: 4 °C}
  - {probe: cold, at: 3 h, above: -7 °C, below: -3 °C}
  # The condenser sheds about 630 W from 4.5 m², at 8 W/(m² K) to the air and 5.4 more by radiation, so its wall is near 30.5 °C.
  - {probe: hot, at: 3 h, above: 29 °C, below: 33 °C}
  # Between those, Carnot moves at most 7.5 J for each joule of work, so 500 W take at least 67 W.
  - {probe: work, at: 3 h, above: 67 W, below: 170 W}
