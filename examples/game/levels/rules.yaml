# Real physics, but for wood: a fire runs across it quickly, and gives a tenth of the heat.
name: damage control
reactions:
  burning wood: {flame_speed: 0.1 m/s, solid_rate: 1.1 g/(m² s)}
