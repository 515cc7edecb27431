/** Enough to go back and forth between the Helms. */
const KEPT_VARIANTS = 3;

/** Remembers what was made from an object, in the last few variants, for as long as the object lives. */
export class ByIdentity<Key extends object, Made> {
  private readonly entries = new WeakMap<Key, { variant: unknown; made: Made }[]>();

  get(key: Key, make: () => Made, variant?: unknown): Made {
    const entries = this.entries.get(key);
    const known = entries?.find((entry) => entry.variant === variant);
    if (known) return known.made;
    const entry = { variant, made: make() };
    if (!entries) this.entries.set(key, [entry]);
    else if (entries.unshift(entry) > KEPT_VARIANTS) entries.pop();
    return entry.made;
  }
}
