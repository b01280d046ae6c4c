import { styleText } from 'node:util';

export type Style = Parameters<typeof styleText>[0];

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;

const isScreen = (stream: NodeJS.WriteStream) => stream.isTTY && process.env.TERM !== 'dumb';

/** Only where both streams show colour, so that a line may go to either. */
export const hasColour = isScreen(process.stdout) && isScreen(process.stderr) && process.stdout.hasColors();

export const paint = (style: Style, text: string): string => (hasColour ? styleText(style, text) : text);

/** Results go to standard output; progress, questions and faults go to standard error. */
export class Terminal {
  readonly canAsk = process.stdin.isTTY === true && isScreen(process.stderr);
  private status?: { draw(): void; erase(): void; timer: NodeJS.Timeout };
  private statusRequests = 0;
  private hasResult = false;

  constructor(readonly json: boolean) {
    // A reader such as `head` may leave before the output ends.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  }

  readonly progress = (line: string): void => this.write(process.stderr, line);

  /** Only a command's first value is its JSON, since there may be but one. */
  result(value: unknown, text: string): void {
    if (this.json && this.hasResult) this.progress(text);
    else this.write(process.stdout, this.json ? JSON.stringify(value, null, 2) : text);
    this.hasResult = true;
  }

  fail(message: string): void {
    this.hideStatus();
    this.progress(paint('red', message));
    if (this.json && !this.hasResult) this.result({ error: message }, message);
  }

  /** Keeps `lines` redrawn under the progress, behind a spinner. A pipe gets nothing. */
  async showStatus(lines: () => string[]): Promise<void> {
    this.hideStatus();
    if (!isScreen(process.stderr)) return;
    const request = this.statusRequests;
    const [{ createLogUpdate }, { default: truncate }] = await Promise.all([
      import('log-update'),
      import('cli-truncate'),
    ]);
    if (request !== this.statusRequests) return;

    const update = createLogUpdate(process.stderr, { showCursor: true });
    const draw = () => {
      const spinner = paint('cyan', SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length]!);
      const { columns, rows } = process.stderr;
      const shown = lines().slice(0, Math.max(1, (rows || 24) - 2));
      update(
        shown.map((line, row) => truncate(`${row === 0 ? spinner : ' '} ${line}`, (columns || 80) - 1)).join('\n'),
      );
    };
    this.status = { draw, erase: () => update.clear(), timer: setInterval(draw, FRAME_MS).unref() };
    draw();
  }

  hideStatus(): void {
    this.statusRequests += 1;
    clearInterval(this.status?.timer);
    this.status?.erase();
    this.status = undefined;
  }

  async during<T>(title: string, work: () => Promise<T>): Promise<T> {
    const began = Date.now();
    await this.showStatus(() => [`${title} ${paint('dim', `${Math.floor((Date.now() - began) / 1000)} s`)}`]);
    try {
      return await work();
    } finally {
      this.hideStatus();
    }
  }

  private write(stream: NodeJS.WriteStream, text: string): void {
    this.status?.erase();
    stream.write(`${text}\n`);
    this.status?.draw();
  }
}
