/** The kit's own words. */
export const PHRASES = {
  start: { en: 'Play', zh: '开始游戏' },
  continue: { en: 'Continue', zh: '继续游戏' },
  newGame: { en: 'New game', zh: '重新开始' },
  sure: { en: 'Start over?', zh: '重新开始？' },
  progressLost: { en: 'Your progress in this game will be lost.', zh: '当前的进度将会清空。' },
  paused: { en: 'Paused', zh: '暂停' },
  home: { en: 'Title screen', zh: '返回首页' },
  skipTutorial: { en: 'Skip tutorial', zh: '跳过引导' },
  again: { en: 'Play again', zh: '再玩一次' },
  won: { en: 'You win!', zh: '恭喜通关！' },
  lost: { en: 'Game over', zh: '游戏结束' },
  otherLanguage: { en: '中文', zh: 'English' },
};
