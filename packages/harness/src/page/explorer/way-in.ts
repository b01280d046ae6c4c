import { report } from '../journal.js';
import type { Choice } from './chooser.js';
import type { Screen } from './screen.js';

/** A way in that took longer than this to find may take luck to find again. */
const EASY_INPUTS = 20;
const GIVE_UP = { inputs: 120, tries: 10 };

interface Menu {
  /** The control that last led from here into play, and whether it was soon found. */
  wayIn?: { label: string; wording: string };
  /** Since play was last seen. */
  inputs: number;
  tries: number;
}

const isPlainPress = ({ step }: Choice) => (step.kind === 'tap' || step.kind === 'keys') && (step.holdMs ?? 0) < 1500;

/** Notices a menu that led into play once and, though it reads the same, no longer does. */
export class WayIn {
  private readonly menus = new Map<string, Menu>();

  /** It is worth playing past the end to find out. */
  isInDoubt({ id }: Screen): boolean {
    const { wayIn, inputs = 0 } = this.menus.get(id) ?? {};
    return !!wayIn && inputs > EASY_INPUTS && inputs < GIVE_UP.inputs;
  }

  /** `wording` is the menu's text without its numbers, before the input. True if the fault has been reported. */
  record(from: Screen, wording: string, choice: Choice, to: Screen): boolean {
    const menu = this.menus.get(from.id) ?? { inputs: 0, tries: 0 };
    this.menus.set(from.id, menu);
    const { label } = choice;
    if (!to.isMenu) {
      const isEasy = label && isPlainPress(choice) && menu.inputs < EASY_INPUTS;
      menu.wayIn = isEasy ? { label, wording } : undefined;
      for (const each of this.menus.values()) each.inputs = each.tries = 0;
      return false;
    }
    if (choice.step.kind === 'wait' || choice.step.kind === 'picture') return false;
    menu.inputs++;
    if (!menu.wayIn || menu.wayIn.wording !== wording) return false;
    menu.tries += Number(label === menu.wayIn.label);
    // The explorer favours a known way in, so one that it has not tried at all is gone.
    if (menu.inputs < GIVE_UP.inputs || (menu.tries > 0 && menu.tries < GIVE_UP.tries)) return false;
    const message = `On "${from.id}", ${menu.wayIn.label} led into play at first. Now it does not, or play ends at once.`;
    report('cannot-go-on', message, { subject: from.scenes.at(-1) });
    return true;
  }
}
