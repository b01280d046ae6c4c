import { z } from 'zod';
import { useStored } from '../session/stored.js';
import { en, type Words } from './en.js';
import { formatsFor } from './formats.js';
import { zh } from './zh.js';

const Language = z.enum(['en', 'zh']).catch(navigator.language.startsWith('zh') ? 'zh' : 'en');
export type Language = z.infer<typeof Language>;
const WORDS = { en, zh };
const FORMATS = { en: formatsFor(en.locale), zh: formatsFor(zh.locale) };

export const useLanguage = () => useStored('language', Language);
export const useWords = (): Words => WORDS[useLanguage()[0]];
export const useFormats = () => FORMATS[useLanguage()[0]];

/** For names that come from a model or a newer server, which a table may lack. */
export const nameIn = (table: Record<string, string>, name: string, otherwise = name): string =>
  Object.hasOwn(table, name) ? table[name]! : otherwise;
