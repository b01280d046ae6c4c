description: Steer a hero round a scrolling arena by keys or touch, collecting things and shooting what gives chase
title: { en: Star Sweep, zh: 星际拾光 }
font: tech
art:
  hero: emoji:rocket
  ship: { find: emoji:rocket, rotate: 45 }
  gem: emoji:gem-stone
  enemy: emoji:flying-saucer
  life: emoji:red-heart
  planet: emoji:ringed-planet
  bolt:
    {
      svg: '<svg viewBox="0 0 64 64"><rect x="2" y="24" width="60" height="16" rx="8" fill="#27c8ff"/><rect x="14" y="29" width="44" height="6" rx="3" fill="#fff"/></svg>',
    }
  space: { backdrop: space }
