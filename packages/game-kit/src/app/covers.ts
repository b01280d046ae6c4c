import { Box } from '../ui/box.js';
import { button } from '../ui/button.js';

import { panel, panelInk, Plate, type PlateOptions } from '../ui/plate.js';
import { Text } from '../ui/text.js';
import { now, partsOf, type Child, type View } from '../ui/view.js';
import { app } from './app.js';
import { Emblem } from './emblem.js';
import { newGameButton, settingsRow } from './menu.js';
import { PHRASES } from './phrases.js';

/** A heading, key art and what to do next: stacked on a phone, with the art to one side in a wide window. */
function cover(heading: Child[], emblem: View, rest: Child[]): View {
  if (!app.wide) {
    const height = Math.min(app.height, 1320);
    return new Box('column', [...heading, emblem, ...rest], { gap: 20, pad: 48, width: 720, height });
  }
  const words = new Box('column', [...heading, ...rest], { gap: 20, width: 620 });
  return new Box('row', [emblem, words], { gap: 40, pad: 24, width: 1260, grow: true });
}

export function titleScreen(): View {
  const { session, game } = app;
  const { meta, title } = session.options;
  const continues = session.saves.exists && game.state.kit.outcome === 'playing';
  const label = continues ? PHRASES.continue : PHRASES.start;
  const start = button({ name: 'start', label, size: 'big', key: 'Enter', onTap: () => session.play() });
  const tagline: PlateOptions = {
    look: () => ({ kind: 'hollow', color: app.theme.panel, round: true }),
    ink: panelInk(),
    padding: [30, 12],
  };
  return cover(
    [
      new Text(meta.title, { size: 'huge' }),
      !!title.tagline && new Box('row', new Plate('row', new Text(title.tagline), tagline)),
    ],
    new Emblem(title.art),
    [new Box('column', [start, continues && newGameButton()], { width: 440, gap: 18, pad: 10 }), settingsRow()],
  );
}

export function resultScreen(): View {
  const { session, game } = app;
  const { result = {}, title } = session.options;
  const outcome = game.state.kit.outcome === 'won' ? 'won' : 'lost';
  const { title: heading = PHRASES[outcome], text, art = title.art[0] } = result[outcome] ?? {};
  const report = partsOf([!!text && new Text(text), ...(result.summary?.() ?? [])]);
  const buttons = [
    button({ name: 'home', art: 'kit:home', tone: 'secondary', onTap: () => session.showTitle() }),
    button({ name: 'restart', label: PHRASES.again, width: 340, key: 'Enter', onTap: () => session.playAgain() }),
  ];
  return cover([new Text(heading, { size: 'huge' })], new Emblem(art ? [now(art)] : [], outcome === 'won'), [
    report.length > 0 && panel(report, { pad: 32 }),
    new Box('row', buttons, { gap: 18 }),
  ]);
}
