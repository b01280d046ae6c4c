import { tunables } from './kit/index.js';
import numbers from './tunables.json';

export const T = tunables(numbers);
