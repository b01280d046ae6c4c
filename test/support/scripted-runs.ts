import { call } from './scripted-model.js';

export const BRIEF = 'Collect eggs from a hen 🐔，收鸡蛋。';

export const SPEC = `
state: { eggs: Eggs collected and shown }
controls: { start: Begins play, collect: Collects an egg }
start: [{ tap: start }]
requirements:
  - { id: R1, system: coop, text: A tap collects an egg }
  - { id: R2, system: looks, text: It looks cheerful }
scenarios:
  - { id: collect, covers: [R1], steps: [{ tap: collect }], expect: [{ state: eggs, change: up, shown: true }] }
`;

export const COLLECT = 'state.eggs += T.eggsPerTap;';

/** A whole game in one file. `rule` is what a tap does. */
export const gameSource = (rule = COLLECT) => `import { assets } from './assets.js';
import { defineGame, startGame, themes, tunables, ui } from './kit/index.js';
import { meta } from './meta.js';
import numbers from './tunables.json';

const T = tunables(numbers);

const game = defineGame({
  state: () => ({ eggs: 0 }),
  resources: { eggs: { art: 'egg', name: 'eggs' } },
  actions: {
    collect: {
      run(state) {
        ${rule}
      },
    },
  },
});

void startGame({
  game,
  meta,
  assets,
  theme: themes.meadow,
  title: { tagline: 'Fresh every morning', art: ['hen', 'egg'] },
  play: () =>
    ui.page({
      header: [ui.counter('eggs')],
      main: ui.panel([
        ui.art('hen', { size: 'huge' }),
        ui.button({ name: 'collect', label: 'Collect', action: game.action('collect') }),
      ]),
    }),
});
`;

/** The same game without the kit, which takes a fraction of the time to judge. It keeps no save. */
const plainSource = (rule = COLLECT) => `import Phaser from 'phaser';
import numbers from './tunables.json';

const T = { eggsPerTap: numbers.eggsPerTap.value };
const state = { eggs: 0 };

class Coop extends Phaser.Scene {
  create() {
    const button = (x: number, { name, label }: { name: string; label: string }) =>
      this.add.text(x, 140, label, { fontSize: 24, padding: { x: 12, y: 16 } }).setName(name).setInteractive();
    const shown = this.add.text(20, 40, 'Fresh every morning', { fontSize: 24 });
    const start = button(10, { name: 'start', label: 'Start' }).on('pointerdown', () => {
      start.destroy();
      shown.setText('Eggs: 0');
      button(160, { name: 'collect', label: 'Collect' }).on('pointerdown', () => {
        ${rule}
        shown.setText('Eggs: ' + state.eggs);
      });
    });
  }
}

new Phaser.Game({ type: Phaser.CANVAS, width: 320, height: 240, backgroundColor: '#24452b', scene: Coop });
Object.assign(window, { ninegate: { version: 1, state: () => state } });
`;

export const CRASH = 'state.eggs += T.eggsPerTap + ([] as number[][])[0]![0]!;';

const TUNABLES = JSON.stringify({ eggsPerTap: { value: 1, description: 'Eggs for one tap', min: 1, max: 9 } }, null, 2);

const replaceTemplate = (source: string) => [
  call('delete_files', { paths: ['src/play.ts', 'src/rules.ts', 'src/content.ts'] }),
  call('write_file', { path: 'src/tunables.json', content: TUNABLES }),
  call('write_file', { path: 'src/main.ts', content: source }),
];

export const writeGame = (rule = COLLECT) => [
  call('add_assets', { art: { hen: 'emoji:chicken', egg: 'emoji:egg' } }),
  ...replaceTemplate(gameSource(rule)),
];

export const writePlainGame = (rule = COLLECT) => replaceTemplate(plainSource(rule));

export const edit = (old: string, replacement: string, path = 'src/main.ts') =>
  call('edit_files', { edits: [{ path, old, new: replacement }] });

export const finish = call('finish', { summary: 'The hen is ready.' });

export const conclude = (spec = SPEC) => [
  call('write_document', { name: 'overview', content: '# Hen House\n\nTap to collect eggs.' }),
  call('write_spec', { yaml: spec }),
  call('conclude', { title: 'Hen House', language: 'en', summary: 'A hen lays an egg for each tap.' }),
];

export const chooseTemplate = call('choose_template', { name: 'idle' });

const designer = (name: string) => call('AgentCreate', { name, subagent_type: name, prompt: `Design the ${name}.` });

export const judge = () => JSON.stringify({ score: 6, remarks: ['Give the hen a coop.'] });

/** The shortest run there is: one reply from the leader and one from the writer. */
export const newGame = () => ({ leader: [[chooseTemplate, conclude()]], writer: [[writeGame(), finish]], judge });

export const plainGame = () => ({ ...newGame(), writer: [[writePlainGame(), finish]] });

/** With two designers, a task list, and a first attempt that crashes in play. */
export const teamGame = () => ({
  leader: [
    [
      chooseTemplate,
      call('TeamCreate', { name: 'coop', description: 'One currency: eggs.' }),
      designer('gameplay'),
      designer('numbers'),
    ],
    conclude(),
  ],
  gameplay: ['A tap collects an egg.'],
  numbers: ['One egg for a tap.'],
  writer: [
    [
      'I will write the game.',
      call('TaskCreate', { subject: 'Build the coop', description: 'Rules and screen' }),
      writeGame(CRASH),
      call('verify'),
    ],
    [
      edit(CRASH, COLLECT),
      call('TaskUpdate', { task_id: '1', status: 'completed' }),
      call('verify'),
      call('screenshot'),
    ],
    finish,
  ],
  judge,
});

/** The leader asks before it designs. */
export const askingGame = () => ({
  ...newGame(),
  leader: [
    call('ask_creator', { question: 'A hen or a duck?', choices: ['Hen', 'Duck'] }),
    [chooseTemplate, conclude()],
  ],
});

/** A change to the game that the scripts above make. */
export const changeGame = (change = edit("label: 'Collect'", "label: 'Gather'")) => ({
  leader: [call('conclude', { summary: 'Rename the button.' })],
  writer: [[change, finish]],
  judge,
});

/** The settings that point a stack at a scripted model, which answers too fast for the usual rate limit. */
export const modelSettings = (model) => ({
  NINEGATE_MODEL_BASE_URL: model.url,
  NINEGATE_MODEL_API_KEY: model.apiKey,
  NINEGATE_MODEL_RPM: '1000000',
});
