import { boundsOf, intersection, type VisibleText, visibleTexts } from '../observe.js';
import { clipOf, opacityOf, opaqueCoverOf } from './controls.js';
import { plain } from './wording.js';

const LEAST_OPACITY = 0.15;

export function isReadable({ object, bounds }: VisibleText): boolean {
  if (object instanceof Element) return !!intersection(bounds, { x: 0, y: 0, width: innerWidth, height: innerHeight });
  const clip = clipOf(object);
  const window = clip && boundsOf(clip);
  if (window && !intersection(window, bounds)) return false;
  return opacityOf(object) >= LEAST_OPACITY && !opaqueCoverOf(object, bounds);
}

export const showsWords = (words: string): boolean =>
  visibleTexts().some((each) => plain(each.text).includes(plain(words)) && isReadable(each));
