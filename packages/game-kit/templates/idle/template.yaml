description: Tap to earn, hire workers who earn by themselves, and come back to offline earnings and very large numbers
title: { en: Bamboo Grove, zh: 竹林小筑 }
font: brush
art:
  hero: emoji:panda
  coin: emoji:coin
  source: emoji:pine-decoration
  tool: emoji:axe
  worker: emoji:farmer
  workshop: emoji:hut
  medal: emoji:sports-medal
  trophy: emoji:trophy
  place: { backdrop: mountains }
