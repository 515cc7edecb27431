// CRDs in files that Helm does not read, or cannot: only their text tells what they define.
import type { ChartSource } from "../../archive/types.ts";
import { lineAt } from "../../goyaml/error.ts";
import type { ChartUse } from "../../helm/types.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { savedText } from "../../text/encoding.ts";
import { groupOf } from "../../kube/objects.ts";
import type { ObjectRef } from "../../kube/types.ts";
import type { Failure, Trace } from "../../trace/trace.ts";
import type { Evidence } from "../rule.ts";
import { ofKind } from "./failures.ts";

export interface CrdText {
  file: string;
  line: number;
  /** Either is "" where a template works it out. */
  group: string;
  kind: string;
}

const CRD_KIND = /^[ -]{0,4}"?kind"?: *["']?CustomResourceDefinition\b|"kind": *"CustomResourceDefinition"/m;
const GROUP = /\bgroup"?: *["']?([a-z0-9.-]*)/;
const NAMED_KIND = /\bnames"?:[^]{0,600}?\bkind"?: *["']?(\w*)/;

const scanned = new ByIdentity<Uint8Array, Omit<CrdText, "file">[]>();

function scan(text: string): Omit<CrdText, "file">[] {
  if (!text.includes("CustomResourceDefinition")) return [];
  let line = 1;
  // A document, or an item of a List.
  return text.split(/^(?=---|[ -]{0,4}- apiVersion:)/m).flatMap((document) => {
    const start = line;
    line += lineAt(document, document.length) - 1;
    const found = document.search(CRD_KIND);
    if (found < 0) return [];
    return [
      {
        line: start + lineAt(document, found) - 1,
        group: GROUP.exec(document)?.[1] ?? "",
        kind: NAMED_KIND.exec(document)?.[1] ?? "",
      },
    ];
  });
}

export function crdTextsIn(source: ChartSource, files: Iterable<string> = source.files.keys()): CrdText[] {
  return [...files].flatMap((file) => {
    const bytes = source.files.get(file);
    if (!bytes || /\.(md|txt\.gotmpl|md\.gotmpl)$/i.test(file)) return [];
    return scanned.get(bytes, () => scan(savedText(bytes))).map((crd) => ({ ...crd, file }));
  });
}

export function defines({ group, kind }: CrdText, ref: ObjectRef): boolean {
  return kind === ref.kind && (group === "" || group === groupOf(ref.apiVersion));
}

/** The failures of objects whose kinds are unknown because these files, which define them, did not get through. */
export function starvedOf({ trace, failures }: Evidence, files: string[]): Failure[] {
  const crds = crdTextsIn(trace.source, files);
  return ofKind(failures, "no-such-kind").filter(({ cause }) =>
    crds.some((crd) => defines(crd, cause.subject.ref)),
  );
}

/** The uses of the chart that a file belongs to: several, under several aliases. */
export function usesHolding({ charts }: Trace, file: string): ChartUse[] {
  const holding = charts.filter(({ folder }) => file.startsWith(folder));
  const deepest = Math.max(...holding.map(({ folder }) => folder.length));
  return holding.filter(({ folder }) => folder.length === deepest);
}
