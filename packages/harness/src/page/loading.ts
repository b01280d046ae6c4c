import { realTime } from './clock.js';
import { after, afterSet } from './patch.js';

/** Work that the browser does on its own time. Game time stands still until all of it is done. */
const pending = new Set<object>();
let wake: (() => void) | undefined;

/** Some loads end with no event, such as a video that the browser decides not to fetch. */
const GIVE_UP_MS = 20_000;

function finish(work: object): void {
  if (pending.delete(work) && pending.size === 0) wake?.();
}

export function awaitPromise(promise: Promise<unknown>): void {
  pending.add(promise);
  const release = () => finish(promise);
  promise.then(release, release);
}

function awaitEvent(target: EventTarget, ...types: string[]): void {
  pending.add(target);
  for (const type of types) target.addEventListener(type, () => finish(target), { once: true });
}

export const isLoading = () => pending.size > 0;

const postTask = scheduler.postTask.bind(scheduler);

/** Lets the browser run its queued tasks, and with them every promise chain to its end. */
export const nextTask = () => postTask(() => {});

export async function settle(): Promise<void> {
  do {
    if (isLoading()) {
      let timer = 0;
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = realTime.setTimeout(() => pending.forEach(finish), GIVE_UP_MS);
      });
      realTime.clearTimeout(timer);
    }
    await nextTask();
    if (document.fonts.status === 'loading') awaitPromise(document.fonts.ready);
  } while (isLoading());
}

function awaitResults<T extends object>(target: T, ...methods: (keyof T)[]): void {
  for (const method of methods) after(target, method, (_self, _args, result) => awaitPromise(Promise.resolve(result)));
}

export function installLoading(): void {
  awaitResults(window, 'fetch', 'createImageBitmap');
  awaitResults(Response.prototype, 'arrayBuffer', 'blob', 'json', 'text');
  awaitResults(Blob.prototype, 'arrayBuffer', 'text');
  awaitResults(FontFace.prototype, 'load');
  awaitResults(document.fonts, 'load');
  awaitResults(HTMLImageElement.prototype, 'decode');
  awaitResults(BaseAudioContext.prototype, 'decodeAudioData');
  awaitResults(OfflineAudioContext.prototype, 'startRendering');
  awaitResults(WebAssembly, 'instantiate', 'instantiateStreaming', 'compile');
  awaitResults(SubtleCrypto.prototype, 'digest');

  after(XMLHttpRequest.prototype, 'send', (request) => request.readyState !== 4 && awaitEvent(request, 'loadend'));
  for (const method of ['readAsDataURL', 'readAsText', 'readAsArrayBuffer'] as const) {
    after(FileReader.prototype, method, (reader) => awaitEvent(reader, 'loadend'));
  }
  after(IDBFactory.prototype, 'open', (_self, _args, request) => awaitEvent(request, 'success', 'error', 'blocked'));
  after(IDBDatabase.prototype, 'transaction', (_self, _args, work) => awaitEvent(work, 'complete', 'abort'));
  afterSet(HTMLImageElement.prototype, 'src', (image) => {
    if (image.loading === 'lazy' || !image.getAttribute('src')) finish(image);
    else awaitEvent(image, 'load', 'error');
  });
  afterSet(HTMLMediaElement.prototype, 'src', (media) => {
    if (media.preload === 'none' || !media.getAttribute('src')) finish(media);
    else awaitEvent(media, 'canplaythrough', 'error', 'abort');
  });
  afterSet(HTMLScriptElement.prototype, 'src', (script) =>
    queueMicrotask(() => script.isConnected && awaitEvent(script, 'load', 'error')),
  );
}
