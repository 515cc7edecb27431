import { Limiter } from "../../gotemplate/limiter.ts";
import { type Place, RepositoryError, type StandIn, type Unread } from "../../repository/place.ts";
import type { Repository } from "../../repository/repository.ts";

/** Fit for a name, a label and a host name alike. */
export const STAND_IN = "stand-in";

/** What helmfile would refuse, unless a stand-in or something unread is the cause. */
export class Refusal extends RepositoryError {}

/** The reading of one state file or release, with what had to be made up or left out on the way. */
export class Reading {
  readonly unread: Unread[] = [];
  readonly standIns: StandIn[] = [];
  private readonly noted = new Set<string>();

  constructor(
    readonly repository: Repository,
    readonly environment: string,
    readonly limiter = new Limiter(),
    private readonly outer?: Reading,
  ) {}

  inner(): Reading {
    return new Reading(this.repository, this.environment, this.limiter, this);
  }

  standIn(what: string, why: string, at: Place): void {
    if (this.isNew(what, at)) this.standIns.push({ what, why, at });
  }

  leaveOut(what: string, why: string, at: Place, maySupply: Unread["maySupply"]): void {
    if (this.isNew(what, at)) this.unread.push({ what, why, at, maySupply });
  }

  /** A refusal that real values might mend leaves `what` unread. Any other is the repository's own fault. */
  attempt<Result>(what: string, maySupply: Unread["maySupply"], read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      const doubt = this.doubt();
      if (!(error instanceof Refusal) || doubt === undefined) throw error;
      this.leaveOut(what, `It cannot be read without ${doubt}: ${error.reason}.`, error.place, maySupply);
      return undefined;
    }
  }

  private doubt(): string | undefined {
    return (this.standIns.at(-1) ?? this.unread[0])?.what ?? this.outer?.doubt();
  }

  private isNew(what: string, { file, line }: Place): boolean {
    return this.noted.size < this.noted.add(`${what} ${file}:${line}`).size;
  }
}
