import { gameSource } from '../../support/scripted-runs.js';

const MODULES = 300;
const PAGES = 20;
const PARAGRAPHS_A_PAGE = 12;

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

const moduleSource = (index: number) => `export interface Crop${index} { name: string; price: number; growsMs: number }

export const crops: Crop${index}[] = [
${range(40)
  .map((row) => `  { name: 'Crop ${index}-${row}', price: ${index + row}, growsMs: ${1000 + 37 * row} },`)
  .join('\n')}
];

export const worth = (count: number) => crops.reduce((sum, crop) => sum + crop.price * count, 0);
`;

/** The files that turn the scripted game into one of 300 more modules, all of them imported. */
export const manyModules = () => ({
  ...Object.fromEntries(range(MODULES).map((index) => [`src/farm/field-${index}.ts`, moduleSource(index)])),
  'src/farm/index.ts': `${range(MODULES)
    .map((index) => `import { worth as worth${index} } from './field-${index}.js';`)
    .join('\n')}
export const farmWorth = [${range(MODULES)
    .map((index) => `worth${index}`)
    .join()}].reduce((sum, worth) => sum + worth(1), 0);
`,
  'src/main.ts': `import { farmWorth } from './farm/index.js';\n${gameSource('state.eggs += Math.min(T.eggsPerTap, farmWorth);')}`,
});

const paragraph = (page: number, index: number) =>
  `Rule ${page}.${index}: a hen that has eaten ${index + 2} grains lays an egg within ${page + 5} seconds, unless the ` +
  `fox is near or the coop is full. Eggs sell for more at the weekend market, where ${page + index} buyers queue. ` +
  `母鸡吃饱以后会下蛋,鸡蛋可以拿到集市上卖。`;

/** About 3,000 characters a page. */
export const longBrief = () =>
  range(PAGES)
    .flatMap((page) => [`## Part ${page + 1}`, ...range(PARAGRAPHS_A_PAGE).map((index) => paragraph(page, index))])
    .join('\n\n');
