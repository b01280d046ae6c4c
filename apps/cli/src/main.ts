import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { EXIT, Failure, isExpected, messageOf } from './failure.js';
import { interruption } from './interruption.js';
import { repeatGateway } from './output/command-line.js';
import { plain } from './output/text.js';
import { Terminal } from './output/terminal.js';
import { loadSettings, type Context } from './settings.js';

const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as {
  version: string;
};

const integer = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
};

function dollars(text: string): number {
  const amount = Number(/^\$?(\d*\.?\d+)$/.exec(text)?.[1]);
  if (amount > 0) return amount;
  throw new InvalidArgumentError('Expected US dollars, such as 2.50.');
}

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

type Action = (context: Context, ...args: never[]) => Promise<number | void>;

const program = new Command('ninegate')
  .description('Turns a brief into a Phaser game, and proves in a real browser that it plays.')
  .version(version)
  .enablePositionalOptions()
  .addOption(new Option('--json').hideHelp())
  .configureHelp({ subcommandTerm: (each) => `${each.name()} ${each.usage().replace('[options]', '').trim()}` })
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride()
  .addHelpText(
    'after',
    `
Examples:
  ninegate demo
  ninegate create "A cosy merge game about a tea house" --budget 2
  ninegate change 3fa85f64 "Add daily quests"
  ninegate new my-game --template merge && ninegate verify my-game

Exit codes: 0 done; 1 failed; 2 could not do it (bad input, something missing);
3 the run stopped short; 4 the run waits for an answer; 130 interrupted.`,
  );

/** Node exits quietly when work waits on something that has died, and silence must never pass for success. */
async function stalled(): Promise<never> {
  await once(process, 'beforeExit');
  throw new Failure('A program that this command was waiting for has ended unexpectedly.');
}

/** Each command's code is loaded only when it runs, so that no command pays for another's dependencies. */
function command(usage: string, description: string, load: () => Promise<{ run: Action }>, hidden = false): Command {
  return program
    .command(usage, { hidden })
    .description(description)
    .option('--json', 'print one JSON value; progress goes to standard error')
    .action(async function (this: Command) {
      const { json, gateway } = this.optsWithGlobals<{ json?: boolean; gateway?: string }>();
      const terminal = new Terminal(json === true);
      try {
        const { env } = process;
        if (gateway) {
          env.NINEGATE_GATEWAY_URL = gateway;
          repeatGateway(gateway);
        }
        loadSettings(process.cwd(), env, terminal.progress);
        const { run } = await load();
        const args = [...this.processedArgs, this.opts()] as never[];
        process.exitCode = (await Promise.race([run({ env, terminal }, ...args), stalled()])) ?? EXIT.ok;
      } catch (error) {
        // Ctrl-C also reaches the compiler and the bundler, so the error may be of any kind.
        const interrupted = interruption().aborted;
        const text = isExpected(error) ? messageOf(error) : inspect(error);
        terminal.fail(interrupted ? 'Interrupted.' : plain(text));
        // A request that is still in flight would keep the process alive.
        if (interrupted) process.exit(EXIT.interrupted);
        process.exitCode = EXIT.unable;
      } finally {
        terminal.hideStatus();
      }
    });
}

const GAME_HELP = '\n<game> is its title, or the first four or more characters of its id.';
const RUN_HELP = `
[run] is the start of a run's id, or a game, which means its latest run.
With none, it is the run that has not ended.`;

const remote = () => new Option('--gateway <url>', 'use this gateway, with the key in NINEGATE_API_KEY');
const verifiers = () => new Option('--verifiers <n>', 'how many verifiers to run').argParser(integer(1, 64));

const withAllowance = (each: Command) =>
  each
    .option('--budget <usd>', 'the most that the run may cost', dollars)
    .option('--rounds <n>', 'the most rounds that the writer may take', integer(1, 250))
    .option('-y, --yes', "answer no questions, and take the studio's defaults");

const withBrief = (each: Command) =>
  withAllowance(each)
    .option('-f, --file <file>', 'read the text from a file, or from standard input with -')
    .option('-a, --attach <file>', 'add a document, picture, sound or font; may be repeated', repeated)
    .addOption(new Option('--approve-design', 'wait for your approval of the design').conflicts('yes'))
    .option('--model <name>', 'use this model for every role');

program.commandsGroup('Make games:');
withBrief(command('create [brief...]', 'make a game from a brief', () => import('./commands/create.js')))
  .addOption(remote())
  .addHelpText(
    'after',
    `
Examples:
  ninegate create "A cosy merge game about a tea house" --budget 2
  ninegate create --file brief.md --attach hero.png --approve-design`,
  );
withBrief(command('change <game> [request...]', 'change a game', () => import('./commands/change.js')))
  .addOption(remote())
  .addHelpText('after', `${GAME_HELP}\n\nExample:\n  ninegate change 3fa8 "Add daily quests, and keep old saves"`);
command('demo', 'replay a recorded run; needs no model', () => import('./commands/demo.js')).addOption(remote());
withAllowance(
  command('resume [run]', 'return to a run, or carry on a stopped one', () => import('./commands/resume.js')),
)
  .option('--answer <text>', 'answer the question that it waits for')
  .addOption(new Option('--approve', 'approve what it waits for').conflicts('reject'))
  .option('--reject', 'refuse what it waits for; say why with --answer')
  .addOption(remote())
  .addHelpText('after', RUN_HELP);
command('cancel [run]', 'stop a run and keep its work', () => import('./commands/cancel.js'))
  .addOption(remote())
  .addHelpText('after', RUN_HELP);
command('games', 'list your games', () => import('./commands/games.js')).addOption(remote());
command('costs', 'show what your games cost', () => import('./commands/costs.js'))
  .option('--by <names>', 'group by game, version, run, stage, model, day or month, with commas between', 'game')
  .option('--game <game>', 'one game only')
  .option('--from <day>', 'the first day, as 2027-01-31')
  .option('--to <day>', 'the last day')
  .addOption(remote());

const planning = (flags: string, description: string) => new Option(flags, description).conflicts('resume');
command('eval [briefs...]', 'try models on a suite of briefs', () => import('./commands/eval.js'))
  .requiredOption('--budget <usd>', 'the most that the whole evaluation may cost', dollars)
  .addOption(planning('--run-budget <usd>', 'the most that one run may cost; 1.50 by default').argParser(dollars))
  .addOption(planning('--models <names>', "with commas between; by default, the server's own routing"))
  .addOption(planning('--repeats <n>', 'how often each brief is tried; once by default').argParser(integer(1, 100)))
  .addOption(
    planning('--team <mode>', 'whether the studio has its designers; on by default').choices(['on', 'off', 'both']),
  )
  .addOption(planning('--skip-changes', "leave out the briefs' follow-up requests"))
  .option('--require <name=value>', 'set a threshold, or drop one with name=none; may be repeated', repeated)
  .option('--parallel <n>', 'how many games are made at once', integer(1, 20), 2)
  .option('--out <dir>', 'the folder for the state and the reports', 'ninegate-eval')
  .option('--resume', 'carry on with the evaluation in that folder')
  .addOption(remote())
  .addHelpText('after', '\nExit codes: 0 every threshold is met; 1 one is missed; 3 the budget ran out first.');

program.commandsGroup('Work by hand:');
command('new [dir]', 'write a starter project; needs no model', () => import('./commands/new.js'))
  .option('-t, --template <name>', 'the template to start from')
  .option('--list', 'list the templates')
  .option('--title <text>', "the game's title")
  .addOption(new Option('--language <code>', "by default, the player's").choices(['en', 'zh']));
command('verify [dir]', 'judge any Phaser project; needs no model', () => import('./commands/verify.js'))
  .option('--spec <file>', "judge by this play spec, in place of the project's own")
  .option('--seed <n>', 'the seed of all randomness in play', integer(0, 2 ** 31 - 1))
  .option('--quick', 'only build, boot and look at the first screen')
  .option('--report <file>', 'also write an HTML report, with a filmstrip')
  .addHelpText('after', '\nExit codes: 0 passed; 1 failed an L1 gate; 2 could not judge.');
command('pull <game> [dir]', "copy a game's source to a folder", () => import('./commands/pull.js'))
  .option('--version <n>', 'an earlier version', integer(1, 2 ** 31 - 1))
  .option('--force', 'overwrite your edits where they clash')
  .addOption(remote())
  .addHelpText('after', GAME_HELP);
command('push [dir]', 'verify a folder and make it the next version', () => import('./commands/push.js'))
  .option('-m, --note <text>', 'what you changed')
  .option('--title <text>', 'the title, when the folder becomes a new game')
  .option('--force', 'accept it even if it breaks a scenario or an old save')
  .addOption(remote());

program.commandsGroup('Run the services:');
command('up', 'start the local stack', () => import('./commands/up.js'))
  .option('-d, --detach', 'leave it running, until `ninegate down`')
  .addOption(verifiers());
command('down', 'stop the local stack', () => import('./commands/down.js'));
command(
  'doctor',
  'check the servers, the browser, the fonts and the model',
  () => import('./commands/doctor.js'),
).addOption(remote());
withBrief(command('start [brief...]', 'what `npm start` runs', () => import('./commands/start.js'), true)).addOption(
  verifiers(),
);
program.helpCommand('help [command]', 'show how a command is used');

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.unable;
  if (error.exitCode !== 0 && process.argv.includes('--json')) new Terminal(true).result({ error: error.message }, '');
}
