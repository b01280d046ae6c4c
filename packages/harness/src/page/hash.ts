/** A running 32-bit hash, cheap enough to take of every object several times a game-second. */
export class Hasher {
  value = 0x811c9dc5 | 0;

  int(value: number): this {
    const mixed = Math.imul(this.value ^ value, 0x01000193);
    this.value = mixed ^ (mixed >>> 15);
    return this;
  }

  number(value: number | undefined): this {
    return this.int((value ?? 0) * 1024);
  }

  text(value: string): this {
    for (let index = 0; index < value.length; index++) this.int(value.charCodeAt(index));
    return this.int(value.length);
  }
}
