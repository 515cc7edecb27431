import { InputError } from "../input/errors.ts";
import type { Scenario } from "./scenario.ts";

const VALID_NAME = /^(?=.{1,53}$)[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;

export function checkReleaseName({ helm, release }: Scenario): void {
  if (helm !== 2 && !VALID_NAME.test(release))
    throw new InputError(
      `Helm refuses the release name "${release}": use at most 53 of a-z, 0-9, "-" and "."`,
    );
}
