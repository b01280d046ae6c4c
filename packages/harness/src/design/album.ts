import type { Features } from '../page/spec/tour.js';

/** A toast or a new card changes less of a screen than this. A dialog, or another language, changes more. */
const NEW_SHARE = { words: 0.5, controls: 0.25 };
const LEAST_NEW_WORDS = 4;

/** The screens of which the verdict has a picture, so that the next picture can be of something else. */
export class Album {
  private readonly words = new Set<string>();
  private readonly controls = new Set<string>();

  add({ words, controls }: Features): void {
    for (const word of words) this.words.add(word);
    for (const control of controls) this.controls.add(control);
  }

  lacks({ words, controls }: Features): boolean {
    const newWords = words.filter((word) => !this.words.has(word)).length;
    const newControls = controls.filter((control) => !this.controls.has(control)).length;
    return (
      newWords >= Math.max(LEAST_NEW_WORDS, words.length * NEW_SHARE.words) ||
      (newWords > 0 && newControls >= Math.max(1, controls.length * NEW_SHARE.controls))
    );
  }
}
