export { defineGame, Game, type Intent } from './game.js';
export { createRandom, type Random } from './random.js';
export type { Action, AuditReport, Context, Cost, Gesture, Outcome, Resource, Rules, TutorialStep } from './rules.js';
export { tunables } from './tunables.js';
export { language, tr, type Language, type Words } from './words.js';
