/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import type { PageSettings } from './protocol.js';

/** The parameter of the function that the Node side wraps the bundled runtime in. */
declare const PAGE_SETTINGS: PageSettings;

export const settings = PAGE_SETTINGS;
