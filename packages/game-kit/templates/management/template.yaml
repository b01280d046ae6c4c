description: Run a shop day by day, with stock, queueing customers, upgrades and staff, a daily ledger and a target to reach
title: { en: Corner Stall, zh: 街角小摊 }
font: bold
art:
  hero: emoji:panda
  coin: emoji:coin
  day: emoji:crescent-moon
  bun: emoji:dumpling
  tea: emoji:teacup-without-handle
  guest-1: emoji:tiger-face
  guest-2: emoji:pig-face
  sign: emoji:red-paper-lantern
  helper: emoji:monkey-face
