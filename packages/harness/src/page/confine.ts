import { excuse } from './errors.js';
import { endPlay, report, stackHere } from './journal.js';
import { after, wrap } from './patch.js';

export const isOutside = (url: string) => {
  const { protocol, origin } = URL.parse(url, location.href) ?? location;
  return /^(https?|wss?):$/.test(protocol) && origin !== location.origin;
};

/** The browser's proxy is what stops traffic. WebRTC can send UDP past a proxy, so every frame loses it. */
export function removePeerConnections(): void {
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport']) {
    Reflect.deleteProperty(globalThis, name);
  }
}

/** A game that waits for a font from elsewhere gets one of ours, as the lack of a network is not its fault. */
function standInForOutsideFonts(): void {
  globalThis.FontFace = new Proxy(FontFace, {
    construct(target, [family, source, descriptors]: ConstructorParameters<typeof FontFace>) {
      const url = typeof source === 'string' ? /url\(["']?([^"')]+)/.exec(source)?.[1] : undefined;
      if (!url || !isOutside(url)) return new target(family, source, descriptors);
      report('note', `The font ${family} comes from ${url.slice(0, 200)}, which was blocked; another stood in.`);
      return new target(family, 'local(Arimo), local("Arimo Regular"), local(Arial)', descriptors);
    },
  });
  wrap(
    document.fonts,
    'load',
    (original) =>
      (...args) =>
        original.apply(document.fonts, args).catch(() => []),
  );
  const WebFont = { load: ({ active }: { active?: () => void }) => void setTimeout(() => active?.()) };
  Object.defineProperty(globalThis, 'WebFont', { value: WebFont, writable: true, configurable: true });
}

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

export function installConfinement(): void {
  for (const name of ['alert', 'confirm', 'prompt', 'print']) {
    Reflect.set(globalThis, name, () => {
      report('blocking-dialog', `The game called ${name}(), which freezes it until the dialog is closed.`, {
        stack: stackHere(),
      });
      endPlay('crashed');
      return null;
    });
  }

  window.open = (url) => {
    report('note', `The game tried to open a window at ${String(url)}, which was blocked.`);
    return null;
  };
  window.close = () => {};
  (Reflect.get(globalThis, 'navigation') as EventTarget).addEventListener('navigate', (event) => {
    const { destination, downloadRequest } = event as NavigateEvent;
    if (destination.sameDocument) return;
    event.preventDefault();
    const samePage = new URL(destination.url).pathname.replace(/index\.html$/, '') === '/';
    // Reloading the page is how many games restart.
    if (samePage && !isOutside(destination.url) && downloadRequest === null) endPlay('reloaded');
    else report('note', `The game tried to leave for ${destination.url.slice(0, 200)}, which was blocked.`);
  });

  after(window, 'fetch', (_self, [resource], response) => {
    if (isOutside(resource instanceof Request ? resource.url : String(resource))) response.catch(excuse);
  });

  standInForOutsideFonts();

  // These would resize the page or take the pointer at a moment of the browser's choosing.
  Element.prototype.requestFullscreen = () => Promise.resolve();
  Element.prototype.requestPointerLock = () => Promise.resolve();
  Reflect.deleteProperty(Element.prototype, 'webkitRequestFullscreen');
  Reflect.deleteProperty(Navigator.prototype, 'serviceWorker');
  HTMLMediaElement.prototype.play = () => Promise.resolve();
}
