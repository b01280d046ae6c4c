import { language } from '../core/words.js';
import { changeSettings, settings } from '../host/settings.js';
import { Box } from '../ui/box.js';
import { button } from '../ui/button.js';
import type { DialogOptions } from '../ui/dialog.js';
import { Text } from '../ui/text.js';
import type { View } from '../ui/view.js';
import { app } from './app.js';
import { PHRASES } from './phrases.js';

export function settingsRow(): View {
  const { session } = app;
  return new Box(
    'row',
    [
      button({
        name: 'mute',
        art: () => (settings.muted ? 'kit:sound-off' : 'kit:sound'),
        tone: 'secondary',
        onTap: () => changeSettings({ muted: !settings.muted }),
      }),
      button({
        name: 'music',
        art: () => (settings.music ? 'kit:music' : 'kit:music-off'),
        tone: 'secondary',
        onTap: () => changeSettings({ music: !settings.music }),
      }),
      !!session.options.bilingual &&
        button({
          name: 'language',
          label: PHRASES.otherLanguage,
          tone: 'secondary',
          onTap: () => session.changeLanguage(language() === 'en' ? 'zh' : 'en'),
        }),
    ],
    { gap: 18 },
  );
}

export function newGameButton(): View {
  const confirm = (): DialogOptions => ({
    title: PHRASES.sure,
    pause: true,
    content: [
      new Text(PHRASES.progressLost, { align: 'left' }),
      button({ name: 'confirm-new-game', label: PHRASES.newGame, tone: 'bad', onTap: () => app.session.playAgain() }),
    ],
  });
  return button({ name: 'new-game', label: PHRASES.newGame, tone: 'plain', opens: confirm });
}

export function menuButton(): View {
  const { game, session } = app;
  const { help } = session.options;
  const close = () => app.screen.closeDialog();
  const skip = () => {
    game.skipTutorial();
    close();
  };
  const menu = (): DialogOptions => ({
    title: PHRASES.paused,
    pause: true,
    content: [
      !!help && new Text(help, { align: 'left', tone: 'soft' }),
      button({ name: 'resume', label: PHRASES.continue, tone: 'good', onTap: close }),
      game.tutorialStep && button({ name: 'skip-tutorial', label: PHRASES.skipTutorial, tone: 'plain', onTap: skip }),
      new Box('row', [
        new Box('column', newGameButton(), { grow: true }),
        button({ name: 'home', label: PHRASES.home, tone: 'plain', grow: true, onTap: () => session.showTitle() }),
      ]),
      settingsRow(),
    ],
  });
  return button({ name: 'menu', art: 'kit:menu', tone: 'secondary', size: 'small', key: 'Escape', opens: menu });
}
