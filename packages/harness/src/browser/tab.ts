import type { Browser, BrowserContext, CDPSession, Page } from 'playwright-core';
import { HOST_BINDING, LANDSCAPE, type Point, type Size } from '../page/protocol.js';
import { whileConnected } from './connection.js';
import { GAME_ORIGIN, GameServer } from './game-server.js';

/** Phaser tells a phone from a desktop by this. */
const PHONE_AGENT =
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36';

/** A page in a browser context of its own, whose only network is its server. */
export class Tab {
  /** Settles when the page's process dies. */
  readonly crashed: Promise<void>;
  private hasCrashed = false;
  private isPhone = false;
  private scriptId: string | undefined;
  private closing: Promise<void> | undefined;

  private constructor(
    readonly browser: Browser,
    readonly server: GameServer,
    readonly cdp: CDPSession,
    private readonly context: BrowserContext,
    private readonly page: Page,
  ) {
    this.crashed = new Promise((resolve) =>
      page.once('crash', () => {
        this.hasCrashed = true;
        resolve();
      }),
    );
    context.on('page', (popup) => void popup.close().catch(() => undefined));
  }

  /** `runtime` runs first in each of its pages and frames. */
  static async open(browser: Browser, runtime: string): Promise<Tab> {
    const server = await GameServer.start();
    try {
      return await whileConnected(browser, Tab.connect(browser, server, runtime));
    } catch (cause) {
      server.close();
      throw new Error('Chromium would not open a page', { cause });
    }
  }

  private static async connect(browser: Browser, server: GameServer, runtime: string): Promise<Tab> {
    const context = await browser.newContext({
      // Browsers send loopback addresses past a proxy unless told not to.
      proxy: { server: server.proxyUrl, bypass: '<-loopback>' },
      viewport: LANDSCAPE,
      locale: 'en-US',
      timezoneId: 'UTC',
      acceptDownloads: false,
    });
    const page = await context.newPage();
    const cdp = await context.newCDPSession(page);
    await Promise.all([
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Runtime.addBinding', { name: HOST_BINDING }),
      cdp.send('Performance.enable'),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: runtime }),
    ]);
    return new Tab(browser, server, cdp, context, page);
  }

  get isUsable(): boolean {
    return !this.hasCrashed && !this.closing && !this.page.isClosed();
  }

  /** Sets up the next load: `script` will run before any of the game's own. */
  async prepare(script: string, viewport: Size, isPhone: boolean): Promise<void> {
    const { cdp, page, scriptId } = this;
    if (scriptId) await cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier: scriptId });
    this.scriptId = (await cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: script })).identifier;
    const size = page.viewportSize();
    if (size?.width !== viewport.width || size.height !== viewport.height) await page.setViewportSize(viewport);
    if (isPhone === this.isPhone) return;
    this.isPhone = isPhone;
    await cdp.send('Emulation.setTouchEmulationEnabled', { enabled: isPhone, maxTouchPoints: 5 });
    await cdp.send('Emulation.setUserAgentOverride', { userAgent: isPhone ? PHONE_AGENT : '' });
  }

  async load(): Promise<void> {
    await this.page.goto(`${GAME_ORIGIN}/`, { timeout: 0 });
  }

  /** All but local storage, which the outgoing page may still write to as it unloads. */
  async clearStorage(): Promise<void> {
    await this.cdp.send('Storage.clearDataForOrigin', {
      origin: GAME_ORIGIN,
      storageTypes: 'cookies,indexeddb,cache_storage,file_systems',
    });
  }

  /** A page that the debugger has paused settles no promises, so it must be asked with `awaitPromise` off. */
  async evaluate(expression: string, awaitPromise = true): Promise<unknown> {
    const { result, exceptionDetails } = await this.cdp.send('Runtime.evaluate', { expression, awaitPromise });
    if (exceptionDetails) {
      throw new Error(`The page runtime failed: ${exceptionDetails.exception?.description ?? exceptionDetails.text}`);
    }
    return result.value;
  }

  /** Calls `receiver` with the variables that a function closes over, which no script can list for itself. */
  async passScopes(closure: string, receiver: string): Promise<void> {
    const { cdp } = this;
    const objectGroup = 'scopes';
    const expression = `(() => { try { return ${closure} ?? {}; } catch { return {}; } })()`;
    const { objectId = '' } = (await cdp.send('Runtime.evaluate', { expression, objectGroup })).result;
    const { internalProperties } = await cdp.send('Runtime.getProperties', { objectId, ownProperties: true });
    const scopes = internalProperties?.find(({ name }) => name === '[[Scopes]]')?.value?.objectId;
    await Promise.all([
      cdp.send('Runtime.callFunctionOn', {
        objectId,
        functionDeclaration: receiver,
        arguments: [scopes ? { objectId: scopes } : { value: [] }],
      }),
      cdp.send('Runtime.releaseObjectGroup', { objectGroup }),
    ]);
  }

  async mouse(type: 'mousePressed' | 'mouseReleased', { x, y }: Point): Promise<void> {
    await this.cdp.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
  }

  async captureJpeg(): Promise<string> {
    return (await this.cdp.send('Page.captureScreenshot', { format: 'jpeg', quality: 80, optimizeForSpeed: true }))
      .data;
  }

  close(): Promise<void> {
    return (this.closing ??= whileConnected(this.browser, this.context.close())
      // The browser may have gone first.
      .catch(() => undefined)
      .finally(() => this.server.close()));
  }
}
