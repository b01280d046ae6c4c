// Runs ahead of the game. It was judged at the root of a site and is served from a folder, so wherever it gives
// the browser an address such as `/assets/goose.png`, the address is moved into the folder.
(() => {
  const root = location.origin + (/^\/[^/]+\/[^/]+\/[^/]+/.exec(location.pathname)?.[0] ?? '');
  const PUBLISHED = /^\/play\/[\w-]{60,}/;
  const ADDRESSES = ['src', 'href', 'poster'];

  /** @template Address @param {Address} address @returns {Address | string} */
  function moved(address) {
    if ((typeof address !== 'string' && !(address instanceof URL)) || /^(data|blob):/.test(String(address)))
      return address;
    try {
      const { origin, pathname, search, hash } = new URL(address, location.origin);
      const isInside = new URL(address, location.href).href.startsWith(`${root}/`);
      return isInside || origin !== location.origin || PUBLISHED.test(pathname)
        ? address
        : root + pathname + search + hash;
    } catch {
      return address;
    }
  }

  /** @template Css @param {Css} css */
  const movedCss = (css) =>
    typeof css === 'string'
      ? css.replace(
          /(url\(\s*['"]?)([^'")]+)/g,
          (_, opening, /** @type {string} */ address) => opening + moved(address),
        )
      : css;

  /** @param {object} holder @param {string} name @param {number} index @param {(value: unknown) => unknown} move */
  function moveArgument(holder, name, index, move = moved) {
    /** @param {unknown[]} args */
    const withMoved = (args) => args.map((value, at) => (at === index ? move(value) : value));
    const patched = new Proxy(Reflect.get(holder, name), {
      apply: (target, self, args) => Reflect.apply(target, self, withMoved(args)),
      construct: (target, args, newTarget) => Reflect.construct(target, withMoved(args), newTarget),
    });
    Reflect.set(holder, name, patched);
  }

  /** In a sandbox, its own picture is foreign to it, and WebGL takes a foreign one only if it was asked for so. */
  function shareable(/** @type {Element} */ element, /** @type {unknown} */ address) {
    const isDrawn = element instanceof HTMLImageElement || element instanceof HTMLMediaElement;
    if (isDrawn && !/^(data|blob):/.test(String(address))) element.crossOrigin ??= 'anonymous';
    return moved(address);
  }

  for (const name of ['fetch', 'Request', 'Audio', 'Worker']) moveArgument(window, name, 0);
  moveArgument(XMLHttpRequest.prototype, 'open', 1);
  moveArgument(window, 'FontFace', 1, movedCss);
  moveArgument(CSSStyleSheet.prototype, 'insertRule', 0, movedCss);

  for (const { prototype } of [
    HTMLImageElement,
    HTMLMediaElement,
    HTMLSourceElement,
    HTMLScriptElement,
    HTMLLinkElement,
  ]) {
    const name = prototype === HTMLLinkElement.prototype ? 'href' : 'src';
    Object.defineProperty(prototype, name, {
      set(/** @type {unknown} */ address) {
        this.setAttribute(name, address);
      },
    });
  }
  Element.prototype.setAttribute = new Proxy(Reflect.get(Element.prototype, 'setAttribute'), {
    apply: (target, element, [name, value]) =>
      Reflect.apply(target, element, [name, ADDRESSES.includes(name) ? shareable(element, value) : value]),
  });

  /** Markup and styles have too many ways in to patch, so they are mended once they are in the page. */
  function mend(/** @type {Element} */ element) {
    for (const name of [...ADDRESSES, 'style']) {
      const value = element.getAttribute(name);
      const better = name === 'style' ? movedCss(value) : moved(value);
      if (better && better !== value) element.setAttribute(name, better);
    }
    const css = element instanceof HTMLStyleElement ? element.textContent : null;
    if (movedCss(css) !== css) element.textContent = movedCss(css);
  }
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target instanceof Element) mend(target);
      for (const node of addedNodes) if (node instanceof Element) [node, ...node.querySelectorAll('*')].forEach(mend);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['style'] });
})();
