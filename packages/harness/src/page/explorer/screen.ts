import { currentGame, SCENE_STATUS } from '../engine.js';
import { canvasRect, middleOf, type VisibleText, visibleScenes } from '../observe.js';
import { isMenuScene, PAUSED_TEXT, saysEnded, TITLE_TEXT } from './wording.js';

export type Mood = 'playing' | 'title' | 'paused' | 'ended';

/** Where the player is: the scenes on show, and what their text says of the game's state. */
export interface Screen {
  id: string;
  scenes: string[];
  mood: Mood;
  /** It is named or worded like a way into or out of play, rather than play itself. */
  isMenu: boolean;
  /** The engine has stopped a scene or its whole loop. */
  isHalted: boolean;
}

/** A control that offers to pause also says "Pause"; a notice that the game is paused is large and central, or says "paused". */
const saysPaused = ({ text, bounds }: VisibleText) =>
  PAUSED_TEXT.test(text) &&
  (/paused|已|中/i.test(text) || (bounds.height > 30 && Math.abs(middleOf(bounds).x - middleOf(canvasRect()).x) < 20));

function moodOf(texts: VisibleText[]): Mood {
  const short = texts.filter(({ text }) => text.length < 200);
  if (short.some(({ text }) => saysEnded(text))) return 'ended';
  if (short.some(saysPaused)) return 'paused';
  return short.some(({ text }) => TITLE_TEXT.test(text)) ? 'title' : 'playing';
}

export function readScreen(texts: VisibleText[]): Screen {
  const game = currentGame();
  const all = visibleScenes().map(({ sys }) => sys.settings);
  const scenes = all.map(({ key }) => key);
  const running = all.filter(({ status }) => status !== SCENE_STATUS.paused).map(({ key }) => key);
  const isLoopHalted = !game?.loop.running || game.isPaused;
  const isHalted = isLoopHalted || running.length < all.length;
  const mood = moodOf(texts);
  const state = mood === 'playing' && isHalted ? 'halted' : mood;
  return {
    id: `${scenes.join(' + ') || 'no scene'}${state === 'playing' ? '' : ` (${state})`}`,
    scenes,
    mood,
    isMenu: mood !== 'playing' || isHalted || running.every(isMenuScene),
    isHalted,
  };
}
