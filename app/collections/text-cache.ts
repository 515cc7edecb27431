/** Remembers what was made from a text, and forgets the least recently used past so many characters. */
export class TextCache<Made> {
  private readonly entries = new Map<string, Made>();
  private size = 0;

  constructor(
    private readonly capacity: number,
    private readonly make: (text: string) => Made,
  ) {}

  get(text: string): Made {
    const known = this.entries.get(text);
    const made = known ?? this.make(text);
    if (known === undefined) this.size += weightOf(text);
    else this.entries.delete(text);
    this.entries.set(text, made);
    if (this.size > this.capacity) this.shrink();
    return made;
  }

  private shrink(): void {
    for (const oldest of this.entries.keys()) {
      if (this.size <= this.capacity * 0.75) return;
      this.entries.delete(oldest);
      this.size -= weightOf(oldest);
    }
  }
}

/** An entry takes room however short its text is. */
function weightOf(text: string): number {
  return text.length + 200;
}
