import { LimitError } from "../errors/input.ts";
import { MAX_BYTES, MAX_FILES } from "./limits.ts";

/** What one upload may unpack to, with all the archives inside it. */
export class Budget {
  private bytes = 0;
  private files = 0;

  constructor(private readonly name: string) {}

  get bytesLeft(): number {
    return MAX_BYTES - this.bytes;
  }

  addFile(size: number): void {
    if (++this.files > MAX_FILES)
      throw new LimitError(`${this.name} holds more than the limit of 50,000 files`);
    this.bytes += size;
    if (this.bytes > MAX_BYTES) throw this.tooLarge();
  }

  /** An archive's own bytes give way to those of its files. */
  release(size: number): void {
    this.bytes -= size;
  }

  tooLarge(): LimitError {
    return new LimitError(`${this.name} unpacks to more than the limit of 100 MiB`);
  }
}
