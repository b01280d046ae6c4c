import { KIT_EVENTS } from '../core/game.js';
import type { Untyped } from '../core/rules.js';
import { setLanguage, type Language } from '../core/words.js';
import { TutorialGuide } from '../feel/tutorial.js';
import { hearHost, tellHost } from '../host/bridge.js';
import { Saves } from '../host/saves.js';
import { changeSettings } from '../host/settings.js';
import { keepMusicPlaying, setMusic, sound } from '../sound/audio.js';
import { now } from '../ui/view.js';
import { app } from './app.js';
import type { Backdrop } from './backdrop.js';
import type { GameOptions } from './options.js';

const REFRESH_MS = 100;
/** The page also saves as it is hidden or left; these only bound what a crash can lose. */
const SAVE_MS = { afterInput: 500, idle: 5000 };
const LONGEST_FRAME_MS = 250;

/** Joins the rules to the screens: runs the clock, shows the screen that the state calls for, and saves. */
export class Session {
  readonly saves: Saves;
  private readonly guide: TutorialGuide;
  private atTitle = true;
  private hostPaused = false;
  private needsRebuild = false;
  private needsSave = false;
  private stateReplaced = false;
  private clock = { nowMs: 0, refreshedMs: 0, savedMs: -Infinity };
  private score?: number;

  constructor(
    readonly options: GameOptions,
    private readonly backdrop: Backdrop,
  ) {
    this.saves = new Saves(options.game, options.meta.id);
    this.guide = new TutorialGuide(options.title.art[0]);
    options.game.listen((event, data) => this.hear(event, data));
    hearHost((message) => {
      if (message.type !== 'load') this.hostPaused = message.type === 'pause';
      else if (this.atTitle) this.saves.adopt(message.save);
    });
    window.addEventListener('pagehide', () => this.save());
    document.addEventListener('visibilitychange', () => this.save());
  }

  play(): void {
    if (app.game.state.kit.outcome === 'playing') this.atTitle = false;
    else this.playAgain();
  }

  playAgain(): void {
    app.game.restart();
    this.saves.restartClock();
    this.atTitle = false;
  }

  showTitle(): void {
    this.save();
    this.atTitle = true;
  }

  changeLanguage(language: Language): void {
    changeSettings({ language });
    setLanguage(language);
    this.rebuild();
  }

  rebuild(): void {
    this.needsRebuild = true;
  }

  private hear(event: string, data: Untyped): void {
    if (event === KIT_EVENTS.replaced) this.needsRebuild = this.needsSave = this.stateReplaced = true;
    if (app.screen?.scene.key !== 'play') return;
    app.screen.needsRefresh = true;
    if (event === KIT_EVENTS.toast) app.screen.effects.toast(data);
    this.options.reactions?.[event]?.(data);
  }

  /** Runs before each frame's scenes do. */
  frame(deltaMs: number): void {
    const { game } = app;
    this.clock.nowMs += deltaMs;
    if (app.screen?.scene.key === 'play' && !this.paused) game.step(Math.min(deltaMs, LONGEST_FRAME_MS));
    this.present();
  }

  private get paused(): boolean {
    return this.hostPaused || app.screen.paused;
  }

  /** Brings everything on show up to date with the state. */
  present(): void {
    const wanted = this.atTitle ? 'title' : app.game.state.kit.outcome === 'playing' ? 'play' : 'result';
    const switched = app.screen?.scene.key !== wanted;
    if (switched) this.switchTo(wanted);
    else if (this.needsRebuild) {
      this.guide.clear();
      if (this.stateReplaced) {
        app.screen.stages.stop();
        app.screen.openTabs.clear();
      }
      app.screen.rebuild(!this.stateReplaced);
    }

    const { screen } = app;
    const { clock } = this;
    const changed = switched || this.needsRebuild || screen.needsRefresh;
    const due = changed || clock.nowMs - clock.refreshedMs >= REFRESH_MS - 1;
    this.needsSave ||= screen.origin !== undefined;
    this.needsRebuild = this.stateReplaced = false;
    if (due) {
      clock.refreshedMs = clock.nowMs;
      if (wanted === 'play') this.saves.notePlay();
      screen.refresh();
      this.backdrop.show(now(this.options.backdrop));
      setMusic(now(this.options.music) ?? app.theme.music, seedOf(this.options.meta.id));
      if (!this.hostPaused) keepMusicPlaying();
    }
    if (wanted === 'play') this.guide.makeRoom();
    const moved = screen.needsLayout;
    if (moved) screen.layOut();
    screen.stages.sync(this.paused, moved || changed);
    if (wanted !== 'play') return;
    if (due) this.guide.refresh(clock.nowMs, changed || moved);
    if (clock.nowMs - clock.savedMs >= (this.needsSave ? SAVE_MS.afterInput : SAVE_MS.idle)) this.save();
  }

  private switchTo(key: string): void {
    const { scene } = app.phaser;
    const { outcome } = app.game.state.kit;
    if (app.screen) {
      this.guide.clear();
      app.screen.dismantle();
      app.screen.stages.stop();
      scene.stop(app.screen);
    }
    scene.start(key);
    if (key !== 'result') return;
    this.save();
    tellHost({ type: 'ended', outcome, score: this.score });
    sound(outcome === 'won' ? 'win' : 'lose');
    if (outcome === 'won') app.screen.effects.confetti({ pieces: 90, ms: 4500, behind: true });
  }

  private save(): void {
    if (this.atTitle) return;
    this.needsSave = false;
    this.clock.savedMs = this.clock.nowMs;
    this.saves.write();
    const score = app.game.rules.score?.(app.game.state);
    if (score !== undefined && score !== this.score) tellHost({ type: 'score', score });
    this.score = score;
  }
}

const seedOf = (id: string) => id.split('').reduce((seed, letter) => (seed * 31 + letter.charCodeAt(0)) >>> 0, 0);
