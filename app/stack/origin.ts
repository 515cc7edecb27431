// A checkout does not say under which address Argo CD or Flux knows it, so that is told from the paths in it.
import { groupBy } from "../collections/group-by.ts";
import { exists, type Repository } from "../repository/repository.ts";

/** A Git address, with a path that is said to be in it. */
export interface Claim {
  address: string;
  path: string;
}

/** Only the last part counts: HTTPS, SSH and a mirror differ in the rest. */
function nameIn(address: string): string {
  return address
    .toLowerCase()
    .replace(/(?:\.git)?\/*$/, "")
    .replace(/^.*[/:]/, "");
}

export class Origin {
  readonly names: Set<string>;

  constructor(
    private readonly repository: Repository,
    names: readonly string[] = [],
  ) {
    this.names = new Set(names);
  }

  add(address: string): void {
    this.names.add(nameIn(address));
  }

  /** Unless it is known already, it is the address with most paths that are here. Every repository has a root. */
  learn(claims: readonly Claim[]): void {
    if (this.names.size > 0) return;
    const borneOut = claims.filter(({ path }) => {
      const plain = path.split("/").filter((step) => step !== "" && step !== ".");
      return plain.length > 0 && !plain.includes("..") && exists(this.repository, plain.join("/"));
    });
    const [most] = [...groupBy(borneOut, ({ address }) => nameIn(address))].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    if (most) this.names.add(most[0]);
  }

  /** While no address is known, any may be. */
  mayBe(address: string): boolean {
    return this.names.size === 0 || this.is(address);
  }

  is(address: string): boolean {
    return this.names.has(nameIn(address));
  }
}
