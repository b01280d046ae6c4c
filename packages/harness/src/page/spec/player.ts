import type { ProbeAction, ProbeControl, ProbeInput } from '@ninegate/contracts';
import { moveMouse, pressMouse, releaseMouse } from '../dom-events.js';
import { advance, advanceFrames, drag, isChord, pressKey, tap } from '../driver.js';
import { canvasControls, domControls, readKeyboard, sceneListens } from '../explorer/controls.js';
import { logInput } from '../journal.js';
import { canvasRect, middleOf, type Point, shownObjects, visibleTexts } from '../observe.js';
import { pick, type Random } from '../random.js';
import { aimAt, findControl, noteUse, probeControls, scrollIntoView } from './controls.js';
import { findProbe } from './state.js';

/** A bot that wants to finish the game leaves these alone. */
const LEADS_AWAY = /restart|reset|new.?game|again|retry|home|quit|exit|menu|pause|language|mute|music|setting/i;
const DISMISSES = /close|resume|continue|\bok\b|back|skip|cancel|×/i;
const LOOKS_PER_GESTURE = 6;

export const describeAction = ({ name, argument }: Pick<ProbeAction, 'name' | 'argument'>) =>
  argument === undefined ? name : `${name} ${JSON.stringify(argument)}`;

/** Turns a bot's choices into real input. */
export class Player {
  constructor(private readonly random: Random) {}

  /** False if its gestures could not be made. A quick last gesture leaves the next frame to the caller. */
  async perform(action: ProbeAction, isQuick = false): Promise<boolean> {
    const gestures = action.via?.length ? action.via : guessGestures(action);
    // A tap that only opens what is open already is left out; one that selects something is not.
    const isOpen = (index: number) => {
      const next = gestures[index + 1];
      return !!next && 'tap' in next && !!this.usable(next.tap)?.enabled && !this.isUsable(gestures[index]);
    };
    const first = gestures.findLastIndex((_, index) => isOpen(index)) + 1;
    for (const [index, gesture] of gestures.slice(first).entries()) {
      if (isQuick && index > 0) await advanceFrames(1);
      if (!(await this.make(gesture, index === 0 ? 1 : LOOKS_PER_GESTURE, isQuick))) return false;
    }
    return gestures.length > 0;
  }

  /** Closes what is in the way, if anything offers to be closed. */
  async dismiss(): Promise<boolean> {
    const control = probeControls().findLast(({ name, enabled }) => enabled && DISMISSES.test(name));
    return !!control && this.tap(control.name);
  }

  /** One input, chosen by chance from all that the screen offers. */
  async fumble(): Promise<void> {
    const shown = shownObjects();
    const texts = visibleTexts(shown);
    const targets = [...canvasControls(shown, texts).reachable, ...domControls()];
    const keys = readKeyboard(texts).named.filter((name) => !['ESC', 'P', 'R', 'M', 'TAB'].includes(name));
    const usable = targets.filter(({ label }) => !LEADS_AWAY.test(label));
    const canvas = canvasRect();
    const anywhere = () => ({
      x: canvas.x + canvas.width * this.random(),
      y: canvas.y + canvas.height * this.random(),
    });

    const moves = [
      ...usable.map(({ bounds, label, target }) => () => {
        const isDraggable = !(target instanceof Element) && target.input?.draggable;
        if (!isDraggable || this.random() < 0.3) return tap(middleOf(bounds), label);
        return drag(middleOf(bounds), middleOf(pick(this.random, usable)?.bounds ?? bounds), label);
      }),
      ...keys.map((name) => () => pressKey(name, 50 + Math.round(this.random() * 600))),
      ...(sceneListens('pointerdown', 'pointerup', 'pointermove') ? [() => tap(anywhere())] : []),
    ];
    await pick(this.random, moves)?.();
    await advance(100);
  }

  /** False if the control cannot be reached. */
  tap(name: string): Promise<boolean> {
    return this.make({ tap: name }, 1);
  }

  private usable(name: string): ProbeControl | undefined {
    const control = probeControls().findLast((each) => each.name === name) ?? findControl(name);
    return control && (control.scroller || aimAt(control).kind !== 'covered') ? control : undefined;
  }

  private isUsable(gesture: ProbeInput | undefined): boolean {
    return !!gesture && ('key' in gesture || !!this.usable('tap' in gesture ? gesture.tap : gesture.drag));
  }

  private async aim(name: string, looks: number): Promise<Point | undefined> {
    for (let look = 1; ; look++) {
      const control = probeControls().findLast((each) => each.name === name) ?? findControl(name);
      if (control) await scrollIntoView(control);
      const aim = control && aimAt(control);
      if (aim?.kind === 'clear' || aim?.kind === 'doubtful') return aim.point;
      if (look >= looks) return undefined;
      await advanceFrames(look * 2);
    }
  }

  private async make(gesture: ProbeInput, looks: number, isQuick = false): Promise<boolean> {
    if ('key' in gesture) {
      if (isChord(gesture.key)) await pressKey(gesture.key, gesture.holdMs);
      return isChord(gesture.key);
    }
    const name = 'tap' in gesture ? gesture.tap : gesture.drag;
    const from = await this.aim(name, looks);
    const to = 'drag' in gesture ? await this.aim(gesture.to, looks) : from;
    if (!from || !to) return false;
    noteUse(name);
    if (isQuick) flick(from, to, 'drag' in gesture ? `drag "${name}" to "${gesture.to}"` : `tap "${name}"`);
    else await ('drag' in gesture ? drag(from, to, `"${name}"`) : tap(from, `"${name}"`));
    return true;
  }
}

/** A whole tap or drag between two frames. Phaser handles mouse events as they come, and frames are what costs. */
function flick(from: Point, to: Point, description: string): void {
  logInput(description);
  moveMouse(from);
  pressMouse();
  if (to !== from) for (const point of [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, to]) moveMouse(point);
  releaseMouse();
}

function guessGestures({ name, argument }: ProbeAction): ProbeInput[] {
  const names = typeof argument === 'string' || typeof argument === 'number' ? [`${name}-${argument}`, name] : [name];
  const offered = findProbe()?.controls?.() ?? [];
  const found = names.find((each) => offered.some((control) => control.name === each));
  return found ? [{ tap: found }] : [];
}
