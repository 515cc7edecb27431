// Which objects of one lane and column share a card.
import { groupBy } from "../../collections/group-by.ts";
import type { ReportObject } from "../../report/types.ts";
import type { CardSort } from "../types.ts";
import { type Facts, apiGroupOf, isWorkload } from "./facts.ts";
import { sortOf } from "./members.ts";
import { distinct, domainOf, shortName } from "./names.ts";

/** How much has a card of its own. */
export interface Detail {
  workloads: boolean;
  operators: boolean;
  /** CRDs and custom resources: by API group, by the last two labels of that, or all together. */
  apis: "group" | "domain" | "all";
  /** Each finding about ordinary objects, or all together. */
  findings: boolean;
}

export interface Group {
  key: string;
  sort: CardSort;
  /** A warning or an error is about its objects. */
  troubled: boolean;
  objects: ReportObject[];
}

/** More than this many cards of one sort in one place are a list, not a picture. */
const MOST_ALIKE = 5;
/** This many workloads with the very same rights are one operator in parts. */
const PARTS_OF_ONE = 3;
const SORT_ORDER: CardSort[] = ["crd", "custom", "operator", "webhook", "hook", "workload", "other"];

export function groupsOf(objects: ReportObject[], facts: Facts, detail: Detail): Group[] {
  const { release } = facts.report.scenario;
  const here = new Map(objects.map((object) => [object.id, object]));
  const operators = objects.filter((object) => sortOf(object, facts) === "operator");
  const duty = ({ operates }: ReportObject): string | undefined => operates?.toSorted().join();
  const byDuty = groupBy(operators, duty);
  const jobs = objects.filter((object) => object.hook && isWorkload(object));
  const apiGroups = distinct(objects.filter(({ role }) => role === "crd").map(apiGroupOf));
  const apis = detail.apis === "group" && apiGroups.length > MOST_ALIKE ? "domain" : detail.apis;

  function keyOf(object: ReportObject): [CardSort, string] {
    const sort = sortOf(object, facts);
    const trouble = facts.troubleOf(object);
    if (sort === "crd" || sort === "custom") {
      const group = apiGroupOf(object);
      return [sort, `${{ group, domain: domainOf(group), all: "" }[apis]} ${trouble ? "!" : ""}`];
    }
    if (trouble) {
      const cause = detail.findings ? facts.findingsOn([object])[0]?.id : "";
      return [sort === "webhook" || sort === "hook" ? sort : "other", `${cause} !`];
    }
    const backend = here.get(object.backend ?? "");
    if (backend && !backend.backend && !facts.troubleOf(backend)) return keyOf(backend);
    if (sort === "operator") {
      const apart =
        detail.operators && (!object.operates || (byDuty.get(duty(object))?.length ?? 0) < PARTS_OF_ONE);
      return [sort, apart ? shortName(object, release) : ""];
    }
    if (sort === "hook")
      return [
        sort,
        detail.workloads && jobs.length > 1 && isWorkload(object) ? shortName(object, release) : "",
      ];
    if (sort === "workload" && detail.workloads) return [sort, shortName(object, release)];
    return [sort === "workload" ? "other" : sort, ""];
  }

  const keyed = objects.map((object) => ({ object, key: keyOf(object) }));
  const groups = [...groupBy(keyed, ({ key }) => key.join(" "))].map(([key, members]): Group => ({
    key,
    sort: members[0]?.key[0] ?? "other",
    troubled: members.some(({ object }) => facts.troubleOf(object)),
    objects: members.map(({ object }) => object),
  }));
  const rank = ({ troubled, sort }: Group): number => (troubled ? -1 : SORT_ORDER.indexOf(sort));
  return groups.sort((a, b) => rank(a) - rank(b));
}
