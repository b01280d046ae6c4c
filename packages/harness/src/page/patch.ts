// oxlint-disable-next-line typescript/no-explicit-any -- the only bound that every method satisfies
type Method = (...args: any[]) => unknown;

/** Replaces a method with one that is handed the original. */
export function wrap<T extends object, K extends keyof T>(
  target: T,
  name: K,
  around: (original: Extract<T[K], Method>) => (this: T, ...args: Parameters<Extract<T[K], Method>>) => unknown,
): void {
  const original = target[name];
  if (typeof original === 'function') target[name] = around(original as Extract<T[K], Method>) as T[K];
}

/** Runs `after` each time the method has returned. */
export function after<T extends object, K extends keyof T>(
  target: T,
  name: K,
  then: (self: T, args: Parameters<Extract<T[K], Method>>, result: ReturnType<Extract<T[K], Method>>) => void,
): void {
  wrap(
    target,
    name,
    (original) =>
      function (...args) {
        const result = original.apply(this, args) as ReturnType<typeof original>;
        then(this, args, result);
        return result;
      },
  );
}

export function afterSet<T extends object>(prototype: T, name: string, then: (self: T) => void): void {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    ...descriptor,
    set(this: T, value: unknown) {
      descriptor?.set?.call(this, value);
      then(this);
    },
  });
}

export function defineGetter<T extends object>(target: T, name: string, get: (this: T) => unknown): void {
  Object.defineProperty(target, name, { get, configurable: true });
}

const patched = new WeakSet<object>();

/** The engine's classes are reached through their instances, so each is met many times and must be patched once. */
export function patchClassOf<T extends object>(instance: T, patch: (prototype: T) => void): void {
  const prototype = Object.getPrototypeOf(instance) as T;
  if (patched.has(prototype)) return;
  patched.add(prototype);
  patch(prototype);
}
