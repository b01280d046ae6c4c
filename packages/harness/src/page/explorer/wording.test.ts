import { expect, test } from 'vitest';
import { isBesidePlay, isMenuScene } from './wording.js';

test('a scene is a menu by its whole words', () => {
  const menus = ['MainMenu', 'GAME_OVER_SCENE', 'gameover', 'Preloader', 'title-screen', 'LevelSelect'];
  const play = ['Overworld', 'StarTrader', 'Defend', 'Rover', 'GameScene', 'Level1', 'default'];
  expect([...menus, ...play].filter(isMenuScene)).toEqual(menus);
});

test('pausing, leaving and muting are beside play', () => {
  const beside = ['P', 'ESC', 'R', 'Text "Main menu"', 'Zone "mute"', 'Text "暂停"'];
  const play = ['SPACE', 'Text "Preset"', 'Image "homework"', undefined];
  expect([...beside, ...play].filter(isBesidePlay)).toEqual(beside);
});
