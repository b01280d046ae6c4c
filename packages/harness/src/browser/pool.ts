import { type Browser, chromium } from 'playwright-core';
import { pinFonts } from './fonts.js';
import { guardMemory, HEAP_LIMIT_MB } from './memory-guard.js';
import { Tab } from './tab.js';

const V8_FLAGS = [
  `--max-old-space-size=${HEAP_LIMIT_MB}`,
  '--min-semi-space-size=16',
  '--no-flush-bytecode',
  // With lazy positions, the first stack trace through Phaser parses all of it again.
  '--no-enable-lazy-source-positions',
  // A page lives for a second or two, which is too short for the last tier of compilation to earn its cost.
  '--no-turbofan',
];

const FLAGS = [
  // Without these there is no WebGL on a machine with no GPU, and with one the pixels would differ between machines.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  // Second lines of defence: every context's traffic already goes to its own job's proxy.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  // A tab keeps its compiled scripts from one page to the next, so writing them to a cache as well is wasted.
  '--v8-cache-options=none',
  `--js-flags=${V8_FLAGS.join(' ')}`,
];

/** Long enough for a verdict to reach whoever waits for it, before the browser is busy with tabs. */
const TIDY_AFTER_MS = 100;

/** The browser runs untrusted code, so it is told nothing of this process's settings. */
const INHERITED = ['PATH', 'HOME', 'TMPDIR', 'TEMP', 'SystemRoot', 'LD_LIBRARY_PATH', 'CHROME_DEVEL_SANDBOX'];

async function launch(executablePath: string): Promise<Browser> {
  const fonts = await pinFonts();
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.includes(name));
  try {
    const browser = await chromium.launch({
      executablePath,
      args: FLAGS,
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      env: { ...Object.fromEntries(inherited), FONTCONFIG_FILE: fonts.configFile },
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    return browser.on('disconnected', () => fonts.remove());
  } catch (cause) {
    fonts.remove();
    throw new Error(`Chromium would not start from ${executablePath}`, { cause });
  }
}

/** One browser, started again if it dies, and a tab opened ahead of the next job. No tab serves two jobs. */
export class BrowserPool {
  private browser: Promise<Browser> | undefined;
  private spare: Promise<Tab> | undefined;
  private readonly used: Tab[] = [];
  private tidying: NodeJS.Timeout | undefined;
  private tabsInUse = 0;
  private isClosed = false;

  constructor(
    private readonly executablePath: string,
    private readonly runtime: string,
  ) {}

  private running(): Promise<Browser> {
    if (this.isClosed) throw new Error('The harness has been closed');
    const forget = () => (this.browser = this.spare = undefined);
    return (this.browser ??= launch(this.executablePath).then(
      async (browser) => {
        await guardMemory(browser.on('disconnected', forget), () => this.tabsInUse > 0);
        return browser;
      },
      (error: unknown) => {
        forget();
        throw error;
      },
    ));
  }

  private async openTab(): Promise<Tab> {
    return Tab.open(await this.running(), this.runtime);
  }

  async warm(): Promise<void> {
    await (this.spare ??= this.openTab());
  }

  async take(): Promise<Tab> {
    void this.closeUsed();
    const spare = this.spare;
    this.spare = undefined;
    const ready = await spare?.catch(() => undefined);
    if (!ready?.isUsable) await ready?.close();
    const tab = ready?.isUsable ? ready : await this.openTab();
    this.tabsInUse++;
    return tab;
  }

  /** Closing a tab and opening the next are kept out of the caller's time. */
  release(tab: Tab): void {
    this.tabsInUse--;
    this.used.push(tab);
    if (this.isClosed) return void this.closeUsed();
    clearTimeout(this.tidying);
    this.tidying = setTimeout(() => {
      void this.closeUsed();
      this.warm().catch(() => undefined);
    }, TIDY_AFTER_MS);
  }

  private closeUsed(): Promise<unknown> {
    return Promise.all(this.used.splice(0).map((tab) => tab.close()));
  }

  /** For when the browser itself has stopped answering. Other jobs in it fail as infrastructure faults. */
  async restart(): Promise<void> {
    const [browser, spare] = [this.browser, this.spare];
    await (await browser?.catch(() => undefined))?.close();
    await (await spare?.catch(() => undefined))?.close();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.tidying);
    await this.restart();
    await this.closeUsed();
  }
}
