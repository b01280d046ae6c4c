/** Undefined when `work` takes longer. Commands to Redis wait through an outage, and a request must not. */
export function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, undefined);
    work.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
