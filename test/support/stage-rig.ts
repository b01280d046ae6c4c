import type { ProjectFiles } from '@ninegate/contracts';
import { findChromium } from '../../packages/harness/src/browser/find-chromium.js';
import { BrowserPool } from '../../packages/harness/src/browser/pool.js';
import type { Tab } from '../../packages/harness/src/browser/tab.js';
import { Builder } from '../../packages/harness/src/build/index.js';
import { SourceFinder } from '../../packages/harness/src/gates/source-finder.js';
import { bundleRuntime } from '../../packages/harness/src/play/runtime-script.js';
import { Stage } from '../../packages/harness/src/play/stage.js';

export interface Staged {
  stage: Stage;
  tab: Tab;
  source: SourceFinder;
  bundleFiles: ProjectFiles;
  buildMs: number;
}

/** The harness's parts without its gates, for tests and benchmarks that play a game in their own way. */
export async function startRig() {
  const pool = new BrowserPool(findChromium()!, await bundleRuntime());
  const builder = new Builder();
  let shared: Tab | undefined;

  async function stageOn(takeTab: () => Promise<Tab>, files: ProjectFiles, drawEveryFrame = false): Promise<Staged> {
    const startedMs = performance.now();
    const { bundle, gate } = await builder.build({ files });
    await gate;
    const buildMs = performance.now() - startedMs;
    const tab = await takeTab();
    const stage = new Stage({ pool, tab, files: bundle!.files, drawEveryFrame });
    return { stage, tab, source: new SourceFinder(bundle!, files), bundleFiles: bundle!.files, buildMs };
  }

  async function sharedTab(): Promise<Tab> {
    if (!shared?.isUsable) return (shared = await pool.take());
    shared.cdp.removeAllListeners('Runtime.bindingCalled');
    await shared.cdp.send('Network.clearBrowserCache');
    return shared;
  }

  return {
    async withGame<T>(files: ProjectFiles, work: (staged: Staged) => Promise<T>, drawEveryFrame = false): Promise<T> {
      await pool.warm();
      const staged = await stageOn(() => pool.take(), files, drawEveryFrame);
      return work(staged).finally(() => pool.release(staged.tab));
    },
    /** For one test after another: a tab that has the engine compiled boots in half the time. */
    async inSharedTab<T>(files: ProjectFiles, work: (staged: Staged) => Promise<T>): Promise<T> {
      return work(await stageOn(sharedTab, files));
    },
    close: () => Promise.all([shared?.close(), pool.close(), builder.close()]),
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
