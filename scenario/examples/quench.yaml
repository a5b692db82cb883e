# Water pours off a ledge onto a pool of magma, under Oxygen Not Included's rules. It boils,
# and the magma under it freezes into rock.
version: 1
title: Water poured on magma
description: The water boils away, and the magma grows a crust of rock.
rules: oni
view: side
show: water
duration: 60 s
params:
  flow: 150 L/s
map: |
  AAAAAAAAAAAAAAAAAAAAAAAAAA
  A........................A
  A........................A
  A........................A
  Awwwww...................A
  AAAAAAAAA................A
  AAAAAAAAA................A
  A........................A
  A........................A
  A........................A
  AAAAAAMMMMMMMMMMMMMMAAAAAA
  AAAAAAAMMMMMMMMMMMMAAAAAAA
  AAAAAAAAMMMMMMMMMMAAAAAAAA
  AAAAAAAAAAAAAAAAAAAAAAAAAA
legend:
  "A": {wall: abyssalite}
  ".": {gas: &air {mass: {oxygen: 1 kg}}}
  "w": {gas: *air, liquid: {mix: water, fill: 30 %}}
  "M": {liquid: {mix: magma, fill: 100 %, temperature: 1450 °C}}
things:
  tap: {type: spring, cells: [2, 2], rate: $flow}
probes:
  magma: {cells: [1, 1, 24, 12], read: liquid_moles.magma}
  steam: {cells: [1, 1, 24, 12], read: mass.steam}
expect:
  # The tap brings 9 t, and the ledge has 1.5 t at the start. More than that boils, but a crust soon shields the magma.
  - {probe: steam, at: 60 s, above: 2 t, below: 9 t}
  # A cell of magma is 36.8 kmol, and there are 36. At least four freeze.
  - {probe: magma, at: 60 s, above: 500 kmol, below: 1180 kmol}
