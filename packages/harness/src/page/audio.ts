import { cancelTimer, now, setTimer } from './clock.js';
import { report, stackHere } from './journal.js';
import { defineGetter, wrap } from './patch.js';

let hasBeenTouched = false;
let started = 0;

export const soundsStarted = () => started;

export function noteGesture(): void {
  hasBeenTouched = true;
}

/**
 * Real nodes, so that bad arguments throw as they would for a player, in a context that never renders and that
 * keeps game time.
 */
class SilentAudioContext extends OfflineAudioContext {
  readonly baseLatency = 0;
  readonly outputLatency = 0;
  #state: AudioContextState = hasBeenTouched ? 'running' : 'suspended';
  #playedMs = 0;
  #sinceMs = now();

  constructor(options?: AudioContextOptions) {
    super(2, 128, options?.sampleRate ?? 44_100);
    defineGetter(this, 'state', () => this.#state);
    defineGetter(this, 'currentTime', () => this.#elapsedMs() / 1000);
  }

  #elapsedMs(): number {
    return this.#playedMs + (this.#state === 'running' ? now() - this.#sinceMs : 0);
  }

  #become(state: AudioContextState): Promise<void> {
    if (state !== this.#state && this.#state !== 'closed') {
      this.#playedMs = this.#elapsedMs();
      this.#sinceMs = now();
      this.#state = state;
      setTimer(() => this.dispatchEvent(new Event('statechange')), 0);
    }
    return Promise.resolve();
  }

  override resume = () => this.#become('running');
  override suspend = () => this.#become('suspended');
  close = () => this.#become('closed');
  createMediaElementSource = () => this.createGain();
  createMediaStreamDestination = () => this.createGain();
  getOutputTimestamp = () => ({ contextTime: this.currentTime, performanceTime: performance.now() });
}

/** The timer that will end each source that has been started. */
const endings = new WeakMap<AudioScheduledSourceNode, number | undefined>();

function endAt(source: AudioScheduledSourceNode, seconds: number): void {
  cancelTimer(endings.get(source));
  const delayMs = (seconds - source.context.currentTime) * 1000;
  endings.set(
    source,
    setTimer(() => source.dispatchEvent(new Event('ended')), delayMs),
  );
}

const MUSIC = { longerThanS: 5, aheadS: 0.25 };

/** Any first press lets music begin and go round, so it is no sign that the game took that press. */
const isMusic = (source: AudioScheduledSourceNode, when: number) =>
  source instanceof AudioBufferSourceNode &&
  (source.loop ||
    (source.buffer?.duration ?? 0) > MUSIC.longerThanS ||
    when > source.context.currentTime + MUSIC.aheadS);

function start(source: AudioScheduledSourceNode, when = 0, offset = 0, duration?: number): void {
  if (endings.has(source)) throw new DOMException('cannot call start more than once.', 'InvalidStateError');
  endings.set(source, undefined);
  if (!isMusic(source, when)) started++;
  const context = source.context as SilentAudioContext;
  if (hasBeenTouched && context.state === 'suspended') {
    report('note', 'A sound was played on an AudioContext that was never resumed. It is silent in Safari.', {
      stack: stackHere(),
    });
    void context.resume();
  }
  if (source instanceof AudioBufferSourceNode && source.buffer && !source.loop) {
    const seconds = (duration ?? source.buffer.duration - offset) / source.playbackRate.value;
    endAt(source, Math.max(when, context.currentTime) + seconds);
  }
}

export function installAudio(): void {
  Object.assign(globalThis, { AudioContext: SilentAudioContext });
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    wrap(
      prototype as AudioBufferSourceNode,
      'start',
      (original) =>
        function (...args) {
          if (this.context instanceof SilentAudioContext) start(this, ...args);
          else original.apply(this, args);
        },
    );
  }
  wrap(
    AudioScheduledSourceNode.prototype,
    'stop',
    (original) =>
      function (when) {
        // The browser's own `stop` throws the right error for a source that was never started.
        if (endings.has(this)) endAt(this, when ?? 0);
        else original.call(this, when);
      },
  );
}
