description: Tap generators, drag equal items together, fill customers' orders and spend the coins on renovations
title: { en: Merge Garden, zh: 合成花园 }
font: rounded
art:
  hero: noto:rabbit-face
  coin: emoji:coin
  energy: emoji:high-voltage
  build: emoji:hammer
  basket: emoji:basket
  plant-1: emoji:seedling
  plant-2: emoji:herb
  plant-3: emoji:tulip
  plant-4: emoji:bouquet
  guest-1: emoji:bear
  guest-2: emoji:cat-face
  bench: emoji:potted-plant
  pond: emoji:fountain
