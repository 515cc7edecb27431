import { Limiter } from "../../gotemplate/limiter.ts";
import { shownAddress } from "../../repository/address.ts";
import { type Place, RepositoryError, type StandIn, type Unread } from "../../repository/place.ts";
import type { Repository } from "../../repository/repository.ts";

/** What helmfile would refuse, unless a stand-in or something unread is the cause. */
export class Refusal extends RepositoryError {}

/** The reading of one state file or release, with what had to be made up or left out on the way. */
export class Reading {
  readonly unread: Unread[] = [];
  readonly standIns: StandIn[] = [];
  private readonly noted = new Set<string>();
  /** The last thing that the real helmfile would have had, and this reading has not. */
  private lacking: string | undefined;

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
    this.lacking = what;
    if (this.isNew(what, at)) this.standIns.push({ what, why, at });
  }

  leaveOut(what: string, why: string, at: Place, maySupply: Unread["maySupply"]): void {
    this.lacking = what;
    this.caution({ what, why, at, maySupply });
  }

  leaveOutRemote(noun: string, address: string, at: Place): [] {
    this.leaveOut(`the remote ${noun} ${shownAddress(address)}`, "Stowage downloads nothing.", at, "objects");
    return [];
  }

  /** Not checked, and yet no excuse for a later refusal. */
  caution(unread: Unread): void {
    if (this.isNew(unread.what, unread.at)) this.unread.push(unread);
  }

  /** A refusal that real values might mend leaves `what` unread. Any other is the repository's own fault. */
  attempt<Result>(what: string, maySupply: Unread["maySupply"], read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      const doubt = this.doubt();
      if (!(error instanceof Refusal) || doubt === undefined) throw error;
      const why = `It cannot be read without ${doubt}: ${error.reason}.`;
      this.caution({ what, why, at: error.place, maySupply });
      return undefined;
    }
  }

  private doubt(): string | undefined {
    return this.lacking ?? this.outer?.doubt();
  }

  private isNew(what: string, { file, line }: Place): boolean {
    return this.noted.size < this.noted.add(`${what} ${file}:${line}`).size;
  }
}
