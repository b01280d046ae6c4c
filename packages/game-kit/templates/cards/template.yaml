description: 'A deck-building run: cross a branching map, fight with cards against enemies who show their intent, and add a card after each fight'
title: { en: Deep Delve, zh: 深窟牌旅 }
font: serif
art:
  hero: emoji:man-mage
  life: emoji:red-heart
  energy: { find: emoji:high-voltage, color: '#ffc53d' }
  attack: sword
  block: emoji:shield
  poison: { find: potion, color: '#6fdc6a' }
  blast: emoji:fire
  deck: { find: icon:card-draw, color: '#e8dcc0' }
  fight: emoji:crossed-swords
  rest: emoji:camping
  boss: emoji:dragon-face
  spider: { find: emoji:spider, color: '#a98be0' }
  dragon: emoji:dragon
  node:
    {
      svg: '<svg viewBox="0 0 128 128"><circle cx="64" cy="64" r="60" fill="#1c3447" stroke="#7d9c9f" stroke-width="5"/></svg>',
    }
  node-open:
    {
      svg: '<svg viewBox="0 0 128 128"><circle cx="64" cy="64" r="58" fill="#2f5a72" stroke="#f2cf6b" stroke-width="9"/></svg>',
    }
  cave: { backdrop: cave, sky: ['#07121f', '#235066'], color: '#0c1a28' }
