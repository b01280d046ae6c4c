import {
  GATE_VERSION,
  type GateResult,
  type Manifest,
  type PlayerSave,
  type PlaySpec,
  type ProjectFiles,
  type Verdict,
  type VerifyMode,
} from '@ninegate/contracts';
import { findChromium } from './browser/find-chromium.js';
import { BrowserPool } from './browser/pool.js';
import { installedIn } from './build/folder.js';
import { type Bundle, Builder } from './build/index.js';
import { type DesignVerdict, judgeDesign, unjudgedDesign } from './design/index.js';
import { SourceFinder } from './gates/source-finder.js';
import { hasThrown, l1Gates, PLAYED_GATES, playL1 } from './gates/l1.js';
import { playNotes } from './gates/notes.js';
import { requireOwnLibraries } from './gates/outside-library.js';
import { whatNeverHappened } from './gates/never-happened.js';
import { PlayRecord, sha256 } from './play/record.js';
import { bundleRuntime } from './play/runtime-script.js';
import { Stage } from './play/stage.js';

export interface VerifyRequest {
  files: ProjectFiles;
  mode: VerifyMode;
  seed: number;
  /** Without one, the project's own play spec is used, if it has one. */
  spec?: PlaySpec;
  previousSave?: PlayerSave;
  /** Read only for the project's own `node_modules`. */
  projectDir?: string;
}

export interface Judgement {
  verdict: Verdict;
  /** The screenshots and the bundle's files, by SHA-256. */
  artifacts: Map<string, Uint8Array>;
}

export interface HarnessOptions {
  chromium?: string;
}

type PlayResult = DesignVerdict & Partial<Verdict> & { record: PlayRecord };

function unplayed(request: VerifyRequest, reason: string): PlayResult {
  const gates = PLAYED_GATES.map((id): GateResult => ({ id, layer: 'L1', status: 'skipped', findings: [], reason }));
  const design = unjudgedDesign(request, reason);
  return { ...design, gates: [...gates, ...design.gates], record: new PlayRecord() };
}

function publish(bundle: Bundle, artifacts: Map<string, Uint8Array>): Manifest {
  const manifest = [...bundle.files].map(([path, bytes]) => {
    const hash = sha256(bytes);
    artifacts.set(hash, bytes);
    return { path, hash, size: bytes.length };
  });
  return manifest.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Builds and plays games. Several verdicts may be asked for at once; each gets a browser context of its own. */
export class Harness {
  private readonly builder = new Builder();

  private constructor(private readonly pool: BrowserPool) {}

  static async start({ chromium }: HarnessOptions = {}): Promise<Harness> {
    const program = findChromium(chromium);
    if (!program) {
      throw new Error(
        'No Chromium was found. Run "npx playwright-core install chromium-headless-shell", or set NINEGATE_CHROMIUM.',
      );
    }
    const pool = new BrowserPool(program, await bundleRuntime());
    try {
      await pool.warm();
      return new Harness(pool);
    } catch (error) {
      await pool.close();
      throw error;
    }
  }

  /** A broken game is a verdict. It throws `CannotJudgeError`, the signal's reason, or a fault of the infrastructure. */
  async verify(request: VerifyRequest, signal?: AbortSignal): Promise<Judgement> {
    signal?.throwIfAborted();
    const startedMs = performance.now();
    const { files, mode, seed, projectDir } = request;
    const build = await this.builder.build({ files, installed: projectDir && (await installedIn(projectDir)) });
    const { bundle } = build;
    const { record, gates, notes, ...played } =
      bundle && mode !== 'types'
        ? await this.play(bundle, request, signal)
        : unplayed(request, bundle ? 'Only the types were checked.' : 'The game did not build.');

    const all = [await build.gate, ...gates];
    record.observe(all.map(({ id, status, findings }) => [id, status, findings.map(({ code }) => code)]));
    const verdict: Verdict = {
      passed: all.every(({ layer, status }) => layer === 'L2' || status !== 'failed'),
      mode,
      seed,
      gateVersion: GATE_VERSION,
      gates: all,
      traceHash: record.traceHash,
      screenshots: record.screenshots,
      neverHappened: [],
      ...played,
      notes: [...build.notes, ...notes],
      ...(bundle && { bundle: publish(bundle, record.artifacts) }),
      timing: { wallMs: Math.round(performance.now() - startedMs), gameMs: Math.round(record.gameMs) },
    };
    return { verdict, artifacts: record.artifacts };
  }

  /**
   * A game that takes its page down is played once more. A hang then shows its line to the debugger, and a crash
   * that does not repeat was the machine's and not the game's.
   */
  private async play(
    bundle: Bundle,
    request: VerifyRequest,
    signal?: AbortSignal,
    lostBefore?: Stage['lostTo'],
  ): Promise<PlayResult> {
    const { files, mode, seed } = request;
    const { pool } = this;
    const tab = await pool.take();
    try {
      const stage = new Stage({ pool, tab, files: bundle.files, signal });
      if (lostBefore === 'hang') await stage.expectHang();
      const source = new SourceFinder(bundle, files);
      const played = await playL1(stage, mode, seed, source);
      const isQuick = mode === 'quick';
      const survey = async (paths: string[]) => (await stage.attempt('survey', paths)).value;
      const { seen, ...design } = (
        isQuick ? played.explorations.length > 0 && !hasThrown(stage.record.incidents) : played.isComplete
      )
        ? await judgeDesign({ ...request, open: stage.open, tentatively: stage.tentatively, survey, source, isQuick })
        : unjudgedDesign(request, 'Play ended early, at a fault that an L1 gate reports.');
      if (stage.lostTo && !lostBefore) return await this.play(bundle, request, signal, stage.lostTo);
      const { record } = stage;
      requireOwnLibraries(record.incidents, bundle.files);
      return {
        ...design,
        record,
        gates: [...l1Gates(stage, played, mode, source), ...design.gates],
        cover: design.cover ?? played.explorations[0]?.cover,
        neverHappened: mode === 'full' ? whatNeverHappened(played.explorations, seen) : [],
        notes: [...playNotes(record.incidents, tab.server), ...design.notes],
      };
    } finally {
      pool.release(tab);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.close(), this.builder.close()]);
  }
}
