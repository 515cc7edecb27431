/** Remembers what was made from an object, for as long as that lives and is asked for in the same variant. */
export class ByIdentity<Key extends object, Made> {
  private readonly entries = new WeakMap<Key, { variant: unknown; made: Made }>();

  get(key: Key, make: () => Made, variant?: unknown): Made {
    const known = this.entries.get(key);
    if (known && known.variant === variant) return known.made;
    const made = make();
    this.entries.set(key, { variant, made });
    return made;
  }
}
