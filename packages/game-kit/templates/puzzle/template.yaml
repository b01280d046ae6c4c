description: Turn-based puzzles on tile maps, by swipes or keys, with undo, stars, a level select and a solver that proves each level
title: { en: Barn Shuffle, zh: 谷仓搬运 }
font: bold
art:
  hero: emoji:bear
  box: emoji:package
  goal:
    {
      svg: '<svg viewBox="0 0 64 64"><circle cx="32" cy="32" r="24" fill="#ffe9a8" stroke="#e8743b" stroke-width="6"/><circle cx="32" cy="32" r="8" fill="#e8743b"/></svg>',
    }
  steps: emoji:paw-prints
  prize: emoji:honey-pot
