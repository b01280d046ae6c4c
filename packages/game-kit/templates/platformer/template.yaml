description: Run and jump through side-scrolling tile levels by keys or touch buttons, with a level select and a search that proves each level
title: { en: Carrot Dash, zh: 萝卜快跑 }
font: rounded
art:
  hero: emoji:rabbit
  enemy: emoji:snail
  pickup: emoji:carrot
  goal: emoji:house-with-garden
  checkpoint: emoji:triangular-flag
  clock: emoji:stopwatch
  spring:
    {
      svg: '<svg viewBox="0 0 64 64"><path d="M20 62l24-8-24-8 24-8" fill="none" stroke="#6b7690" stroke-width="6" stroke-linejoin="round"/><rect x="6" y="26" width="52" height="13" rx="6" fill="#ff5470"/></svg>',
    }
  spikes:
    {
      svg: '<svg viewBox="0 0 64 64"><path d="M2 63l10-30 10 30 10-30 10 30 10-30 10 30z" fill="#e8ecf5" stroke="#59607a" stroke-width="3" stroke-linejoin="round"/></svg>',
    }
  hills: { backdrop: hills }
