import { ProjectPath } from '@ninegate/contracts';
import { z } from 'zod';
import { SCENE_NAMES } from '../backdrops/scenes.js';
import { FontStyle } from '../fonts/faces.js';
import { Colour } from './colour.js';

const MAX_PICTURES = 120;

const NAME_RULE = 'expected a name of letters, digits and dashes, such as gold-coin';
const ArtName = z.string().regex(/^[A-Za-z0-9][\w-]{0,63}$/, NAME_RULE);
const Words = z.string().min(1).max(200);

export const ArtPick = z
  .strictObject({
    find: Words.optional().describe('Words, or an id'),
    color: Colour.optional().describe("Replaces the picture's main colour, or a backdrop's ground"),
    flat: z.boolean().optional().describe('An icon: or shape: picture in one plain colour, with no outline'),
    count: z.int().min(1).max(3).optional().describe('A pile of this many'),
    badge: Words.optional().describe('A small second picture in the corner'),
    plate: Colour.optional().describe('A round plate behind it'),
    glow: Colour.optional().describe('Rays behind it, for rare things'),
    flip: z.boolean().optional(),
    rotate: z.number().min(-360).max(360).optional().describe('Degrees clockwise'),
    backdrop: z.enum(SCENE_NAMES).optional().describe('Composes a full-screen scene'),
    sky: z.array(Colour).min(1).max(2).optional().describe("A backdrop's sky or wall, top then bottom"),
    props: z.array(Words).max(8).optional().describe('Pictures to set about a backdrop'),
    svg: z.string().max(200_000).optional().describe('Your own drawing: a whole <svg> with a viewBox'),
    file: ProjectPath.optional().describe("A picture already in the project, such as a creator's upload"),
    credit: z
      .strictObject({ author: z.string().max(200), license: z.string().max(200) })
      .optional()
      .describe('For a file that is the work of someone else'),
  })
  .refine(
    ({ find, backdrop, svg, file }) =>
      [find, backdrop, svg, file].filter((source) => source !== undefined).length === 1,
    'give exactly one of find, backdrop, svg and file',
  );
export type ArtPick = z.infer<typeof ArtPick>;

/** Left to itself, a union says only "Invalid input". */
const WordsOrPick = z.union([Words, ArtPick], {
  error: ({ errors }) => errors[1]?.map(({ path, message }) => [...path, message].join(': ')).join('; '),
});

export const AssetRequest = z.strictObject({
  art: z
    .record(ArtName, WordsOrPick, { error: ({ code }) => (code === 'invalid_key' ? NAME_RULE : undefined) })
    .refine((art) => Object.keys(art).length <= MAX_PICTURES, `at most ${MAX_PICTURES} pictures in one call`)
    .optional()
    .describe(
      'Every picture wanted, by the name that the code will use. A value is a plain noun in English or Chinese ' +
        '("goose", "blue towel", "灯笼"), an id ("emoji:goose", "icon:broadsword"; a face: "kid:ANY", "hero:ANY", ' +
        '"person:ANY"), or an object. A name that exists is replaced.',
    ),
  font: FontStyle.optional().describe('The display font, for Latin and Chinese'),
  remove: z.array(ArtName).max(MAX_PICTURES).optional().describe('Pictures to delete'),
});
export type AssetRequest = z.infer<typeof AssetRequest>;
