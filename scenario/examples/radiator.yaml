# A cabin in space makes 2 kW, and a coolant loop of 500 W/K takes that to a radiator. To keep the
# air under 25 °C the panel must stay under 21 °C, so it needs 2 kW / (0.9 σ × (294.15 K)⁴) = 5.235 m².
#
#   plenum solve radiator --vary area=0m2..50m2
version: 1
title: A radiator for a cabin in space
description: A panel sheds a cabin's 2 kW. How large must it be?
show: temperature
duration: 2 h
params: {area: 6 m², power: 2 kW}
settings: {tick: 1 s, edge: space}
map: "~~"
legend:
  "~": {outside: space}
things:
  cabin: {type: tank, volume: 30 m³, gas: air}
  equipment: {type: heater, thing: cabin, power: $power}
  panel:
    type: radiator
    cells: [1, 0]
    material: aluminium
    mass: 10 kg
    area: $area
    emissivity: 0.9
    bond: {to: cabin, conductance: 500 W/K}
probes:
  air: {thing: cabin, read: temperature}
  shed: {thing: panel, read: heat.radiation}
expect:
  - {probe: air, below: 25 °C}
