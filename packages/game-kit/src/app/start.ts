import Phaser from 'phaser';
import { setLanguage, tr } from '../core/words.js';
import { tellHost } from '../host/bridge.js';
import { createProbe } from '../host/probe.js';
import { settings } from '../host/settings.js';
import { loadAssets } from '../look/art.js';
import { audioContext } from '../sound/audio.js';
import { app } from './app.js';
import { Backdrop } from './backdrop.js';
import { resultScreen, titleScreen } from './covers.js';
import type { GameOptions } from './options.js';
import { Screen } from './screen.js';
import { Session } from './session.js';
import { fitWindow } from './viewport.js';

/** Loads the art and fonts, then shows the title screen. Call it once. */
export function startGame(given: GameOptions): void {
  const options = { bilingual: typeof given.meta.title !== 'string', ...given };
  const { game, theme, meta, bilingual } = options;
  Object.assign(app, { game, theme });
  const browsers = navigator.language.startsWith('zh') ? 'zh' : 'en';
  setLanguage((bilingual && settings.language) || meta.language || browsers);
  document.title = tr(meta.title);
  Object.assign(document.body.style, { margin: '0', overflow: 'hidden', background: theme.skyTop });
  if (options.orientation === 'portrait') {
    // In-app browsers read this, and so does the verifier.
    document.head.append(
      Object.assign(document.createElement('meta'), { name: 'screen-orientation', content: 'portrait' }),
    );
  }
  void loadAssets(options.assets).then(() => boot(options));
}

function boot(options: GameOptions): void {
  const fit = () => fitWindow(options.orientation === 'portrait');
  const { width, height, pixelRatio } = fit();
  const backdrop = new Backdrop();
  const session = (app.session = new Session(options, backdrop));
  const phaser = (app.phaser = new Phaser.Game({
    // Nine-slice panels and clipped lists have no Canvas form.
    type: Phaser.WEBGL,
    banner: false,
    backgroundColor: options.theme.skyTop,
    scale: { mode: Phaser.Scale.NONE, width, height, zoom: 1 / pixelRatio },
    // Every edge here is a texture's own, so multisampling would cost much and smooth nothing.
    render: { antialiasGL: false },
    audio: { context: audioContext },
    // One thumb steers while the other fires.
    input: { activePointers: 3 },
    ...(options.physics && { physics: options.physics }),
    scene: [
      backdrop,
      new Screen('title', titleScreen),
      new Screen('play', options.play),
      new Screen('result', resultScreen),
    ],
  }));

  phaser.events.once(Phaser.Core.Events.POST_STEP, () => {
    Object.assign(phaser.canvas.style, { position: 'fixed', left: '0', top: '0', touchAction: 'none' });
    session.present();
    phaser.events.on(Phaser.Core.Events.STEP, () => session.frame(phaser.loop.rawDelta));
    Object.assign(window, { ninegate: probe(session) });
    tellHost({ type: 'ready' });
  });

  window.addEventListener('resize', () => {
    const size = fit();
    if (size.width === phaser.scale.width && size.height === phaser.scale.height) return;
    phaser.scale.resize(size.width, size.height);
    phaser.scale.setZoom(1 / size.pixelRatio);
    session.rebuild();
  });
}

function probe(session: Session) {
  return createProbe(app.game, {
    controls: () =>
      app.screen.controls
        .onShow()
        .map(({ name, zone, enabled, setting }) => ({ name, object: zone, enabled, scroller: setting.scroller })),
    withRoutes: (actions) => app.screen.withRoutes(actions),
    redraw: () => session.present(),
  });
}
