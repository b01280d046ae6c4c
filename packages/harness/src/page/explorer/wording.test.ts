import { expect, test } from 'vitest';
import { invitationIn, isBesidePlay, isMenuScene, saysEnded } from './wording.js';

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

test('an ending is told from the rules that speak of one', () => {
  const endings = ['GAME OVER\nScore: 4', 'Press R or tap to play again', '恭喜通关！', '再玩一次', '挑战失败'];
  const others = ['You win when the board is clear', 'Victory points: 3', '5 级通关', '装修完五个区域就通关'];
  expect([...endings, ...others].filter(saysEnded)).toEqual(endings);
});

test('an offer to go on is told from a remark, and from advice to reload', () => {
  const offers = ['GAME OVER\nPress R to restart', 'Click to continue', '[ Play again ]', '点击屏幕重新开始'];
  const others = ['Try again!', 'Press F5 to restart', 'Refresh to play again', 'Restarts: 2'];
  expect([...offers, ...others].filter(invitationIn)).toEqual(offers);
});
