# A pump drives water round a loop, from a rack that makes 20 kW to a cooler on a river. A narrow pipe
# lets too little through, and the rack runs hot. By Darcy and Colebrook it needs a bore of 22.55 mm.
#
#   plenum solve coolant --vary bore=10mm..40mm
version: 1
title: A pump and a pipe for a cooling loop
description: Water carries a rack's 20 kW to a cooler. How wide must the pipe be?
show: temperature
duration: 20 min
params: {bore: 25 mm, power: 20 kW, throttle: 100 %}
settings: {tick: 2 s}
map: |
  ooooooooooooooooooooooo
  ooooooooooooooooooooooo
  ooooooooooooooooooooooo
  ooooooooooooooooooooooo
  ooooooooooooooooooooooo
  ooooooooooooooooooooooo
  ooooooooooooooooooooooo
legend:
  "o": {outside: air}
things:
  rack: {type: tank, cells: [1, 3], volume: 5 L, gas: air, liquid: {mix: water, fill: 100 %}}
  load: {type: heater, thing: rack, power: $power}
  hot: {type: pipe, path: [[1, 2], [1, 1], [19, 1], [19, 2]], from: rack, to: cooler, diameter: $bore, liquid: water, material: inert}
  cooler: {type: tank, cells: [19, 3], volume: 5 L, gas: air, liquid: {mix: water, fill: 100 %}}
  exchanger: {type: heat_exchanger, cells: [17, 3], from: cooler, to: river, conductance: 1 kW/K}
  river: {type: tank, volume: 1e5 m³, gas: air, liquid: {mix: water, fill: 50 %, temperature: 20 °C}}
  pump:
    type: pump
    from: cooler
    to: cold
    cells: [19, 4]
    curve: [[0 L/s, 20 m], [1 L/s, 15 m], [2 L/s, 0 m]]
    efficiency: 60 %
    throttle: $throttle
  cold: {type: pipe, path: [[19, 4], [19, 5], [1, 5], [1, 4]], to: rack, diameter: $bore, liquid: water, material: inert}
  # The cushion of air in this tank sets the pressure at the pump's inlet.
  expansion: {type: tank, cells: [21, 3], volume: 20 L, height: 50 cm, gas: air, liquid: {mix: water, depth: 25 cm}, limit: 3 bar}
  stub: {type: pipe, cells: [20, 3], from: expansion, to: cooler, diameter: 15 mm, liquid: water, material: inert}
probes:
  water: {thing: hot, read: temperature}
  flow: {thing: pump, read: volume_flow}
  rise: {thing: pump, read: pressure_rise}
  speed: {thing: hot, read: speed}
  power: {thing: pump, read: power}
expect:
  - {probe: water, below: 45 °C}
