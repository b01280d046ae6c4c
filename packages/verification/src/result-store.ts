import { GATE_VERSION, ResultNote, type Verdict, type VerifyInputs } from '@ninegate/contracts';
import { type Blobs, hashOf, type ObjectStore, textOf } from '@ninegate/workspace';
import { unpackParcel } from './parcel.js';

/** Nothing durable points into these folders, so whatever is a day old in them may be removed. */
export const VERIFY_FOLDERS = { parcels: 'verify-parcels', results: 'verify-results' } as const;

export const parcelKey = (jobId: string, part: 'project' | 'result') => `${VERIFY_FOLDERS.parcels}/${jobId}-${part}`;
const resultKey = (jobId: string) => `${VERIFY_FOLDERS.results}/${jobId}`;

/** What a verifier sent back is not an answer to its job. */
export class BadResultError extends Error {}

function blobsOf({ screenshots, cover, gates, bundle = [] }: Verdict): Set<string> {
  const pictures = [cover, ...gates.flatMap((gate) => gate.findings.map((finding) => finding.screenshot))];
  return new Set([
    ...[...screenshots, ...bundle].map(({ hash }) => hash),
    ...pictures.filter((hash) => hash !== undefined),
  ]);
}

/** A verifier runs what a model wrote, so its names for files count for nothing: they are hashed again here. */
function inspect(parcel: Uint8Array, { mode, seed }: VerifyInputs): { note: ResultNote; blobs: Uint8Array[] } {
  const { note, files } = unpackParcel(parcel, ResultNote);
  if (note.outcome.kind !== 'judged') return { note, blobs: [] };

  const { verdict } = note.outcome;
  if (verdict.mode !== mode || verdict.seed !== seed || verdict.gateVersion !== GATE_VERSION) {
    throw new Error('The verdict is for another mode, seed or version of the gates');
  }
  const byHash = new Map([...files.values()].map((bytes) => [hashOf(bytes), bytes]));
  const blobs = [...blobsOf(verdict)].map((hash) => {
    const bytes = byHash.get(hash);
    if (!bytes) throw new Error(`The verdict names a file that did not come with it: ${hash}`);
    return bytes;
  });
  const misfit = verdict.bundle?.find(({ hash, size }) => byHash.get(hash)?.length !== size);
  if (misfit) throw new Error(`The verdict gives the wrong size for ${misfit.path}`);
  return { note, blobs };
}

/** Finished verify jobs, kept beside the blobs so that they outlive Redis. */
export class ResultStore {
  constructor(
    private readonly objects: ObjectStore,
    private readonly blobs: Blobs,
  ) {}

  async find(jobId: string): Promise<ResultNote | undefined> {
    const bytes = await this.objects.read(resultKey(jobId));
    if (!bytes) return undefined;
    try {
      const note = ResultNote.parse(JSON.parse(textOf(bytes)));
      // Storing them again keeps them from the clearing of old blobs until the caller has recorded them.
      const hashes = note.outcome.kind === 'judged' ? [...blobsOf(note.outcome.verdict)] : [];
      await Promise.all(hashes.map(async (hash) => this.blobs.put(await this.blobs.get(hash))));
      return note;
    } catch {
      // Its files have been cleared, and playing again makes them anew.
      return undefined;
    }
  }

  /** Takes in what the verifier uploaded. Undefined if that is gone, as when another caller took it first. */
  async collect(jobId: string, inputs: VerifyInputs): Promise<ResultNote | undefined> {
    const { objects } = this;
    const parcel = await objects.read(parcelKey(jobId, 'result'));
    if (!parcel) return this.find(jobId);

    let inspected;
    try {
      inspected = inspect(parcel, inputs);
    } catch (cause) {
      throw new BadResultError((cause as Error).message, { cause });
    }
    await Promise.all(inspected.blobs.map((bytes) => this.blobs.put(bytes)));
    await objects.write(resultKey(jobId), Buffer.from(JSON.stringify(inspected.note)), { disposable: true });
    return inspected.note;
  }

  async discardParcels(jobId: string): Promise<void> {
    await Promise.all((['project', 'result'] as const).map((part) => this.objects.remove(parcelKey(jobId, part))));
  }
}
