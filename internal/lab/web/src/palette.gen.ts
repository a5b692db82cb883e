/* Code generated from internal/palette. DO NOT EDIT. */
export const palette = {
  space: "#07090f",
  page: "#171b24",
  text: "#e9edf4",
  muted: "#98a2b6",
  rule: "#2c3342",
  accent: "#56b4e9",
  good: "#4fd6a8",
  warn: "#f2992e",
  alarm: "#ff5a76",
  wall: "#626a7a",
  door: "#f2992e",
  pipe: "#d5dbe6",
  wire: "#ffd84d",
  liquid: "#2f7fe0",
  foam: "#f4fbff",
  timber: "#c98a4b",
  grain: "#5b3a1c",
};

export const series = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00"];
