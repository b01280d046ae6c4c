description: Build and upgrade towers beside a road, and hold off waves of enemies
title: { en: Castle Road, zh: 守卫城堡 }
font: bold
art:
  home: emoji:castle
  coin: emoji:coin
  life: emoji:red-heart
  wave: emoji:triangular-flag
  plot: { find: shape:plus-thick, flat: true, color: '#f9ecc8', plate: '#a8703c' }
  archer: { find: emoji:bow-and-arrow, plate: '#ffd98a' }
  cannon: { find: icon:cannon, color: '#5b6478', plate: '#ffb08a' }
  arrow: { find: icon:arrowhead, color: '#fff3d6', rotate: -45 }
  bomb: emoji:bomb
  slime: slime
  boar: { find: emoji:boar }
  tree: emoji:deciduous-tree
  rank: emoji:star
  grass: { backdrop: field, props: [blossom, herb, tulip] }
