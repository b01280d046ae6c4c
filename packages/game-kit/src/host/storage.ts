/** Storage that a sandboxed frame or a full disk may refuse. The game then plays on, and saves through its host. */
export const storage = {
  read(key: string): string | undefined {
    try {
      return localStorage.getItem(key) ?? undefined;
    } catch {
      return undefined;
    }
  },
  write(key: string, value: string): void {
    try {
      localStorage.setItem(key, value);
    } catch {
      // The host is sent every save too.
    }
  },
};
