// Runs in a game's page ahead of the game, and makes the sandbox look like the root of an ordinary site.
(() => {
  /** @param {object} message */
  const tellShell = (message) => parent.postMessage(message, '*');

  /**
   * @param {Map<string, string>} items
   * @param {number} limit
   * @param {(key: string | null, value: string | null) => void} onChange
   */
  function storageOver(items, limit, onChange) {
    const methods = {
      /** @param {number} index */
      key: (index) => [...items.keys()][index] ?? null,
      /** @param {unknown} key */
      getItem: (key) => items.get(String(key)) ?? null,
      /** @param {unknown} key @param {unknown} value */
      setItem(key, value) {
        const changed = new Map(items).set(String(key), String(value));
        if (JSON.stringify([...changed]).length > limit)
          throw new DOMException('Storage is full', 'QuotaExceededError');
        items.set(String(key), String(value));
        onChange(String(key), String(value));
      },
      /** @param {unknown} key */
      removeItem(key) {
        items.delete(String(key));
        onChange(String(key), null);
      },
      clear() {
        items.clear();
        onChange(null, null);
      },
    };
    return new Proxy(Object.create(methods), {
      get: (target, name) => (name === 'length' ? items.size : (target[name] ?? items.get(String(name)))),
      set: (_, name, value) => (methods.setItem(name, value), true),
      deleteProperty: (_, name) => (methods.removeItem(name), true),
      has: (target, name) => name in target || items.has(String(name)),
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor: (_, name) =>
        items.has(String(name))
          ? { value: items.get(String(name)), enumerable: true, configurable: true, writable: true }
          : undefined,
    });
  }

  function lendStorage() {
    const { saves = [], session = [], limit = Infinity } = window.name.startsWith('{') ? JSON.parse(window.name) : {};
    const [saved, kept] = [new Map(saves), new Map(session)];
    // The frame's name outlives a reload of the frame.
    const remember = () => (window.name = JSON.stringify({ saves: [...saved], session: [...kept], limit }));
    const localStorage = storageOver(saved, limit, (key, value) => {
      remember();
      tellShell({ ninegateShell: 'save', key, value });
    });
    Object.defineProperty(window, 'localStorage', { value: localStorage });
    Object.defineProperty(window, 'sessionStorage', { value: storageOver(kept, limit, remember) });
    // Reading the real one throws in a sandbox.
    Object.defineProperty(document, 'cookie', { get: () => '', set() {} });
    addEventListener('beforeunload', rehearseLeaving);
  }

  /**
   * What a game saves as its page goes would reach a shell that has gone too. So it is shown a brief absence just
   * before, as the back-forward cache would show it, which does no harm if the page stays after all.
   */
  function rehearseLeaving() {
    Object.defineProperties(document, {
      hidden: { value: true, configurable: true },
      visibilityState: { value: 'hidden', configurable: true },
    });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }));
    for (const name of ['hidden', 'visibilityState']) Reflect.deleteProperty(document, name);
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  }

  if (window.origin === 'null') lendStorage();
  // No content policy covers WebRTC, and not every browser heeds the header that does.
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  addEventListener('load', () => document.title && tellShell({ ninegateShell: 'title', title: document.title }));
  // Phaser cancels the press that would have given its frame the keyboard.
  addEventListener('pointerdown', () => focus(), true);
})();
