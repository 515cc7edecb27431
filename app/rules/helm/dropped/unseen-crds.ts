// CRD files that are in the chart and that Helm does not see.
import { getOrInsert } from "../../../collections/get-or-insert.ts";
import { toText } from "../../../text/encoding.ts";
import type { Trace } from "../../../trace/trace.ts";
import { crdTextsIn, usesHolding, type CrdText } from "../../evidence/crd-texts.ts";

export type Blindness = "ignored" | "ending" | "folder" | "helm-2" | "partial";

interface UnseenCrd extends CrdText {
  because: Blindness;
  /** Whether it was plainly meant to be installed, rather than kept as a sample or read by a template. */
  meant: boolean;
}

const FOR_READING = /(^|\/)(docs?|examples?|samples?|tests?|testdata|ci|hack|config|scripts?)\//i;

/** Tells whether one of a chart's templates may read a file through `.Files`. Each chart's are searched once. */
function fileReading({ source }: Trace): (folder: string, name: string) => boolean {
  const readersByFolder = new Map<string, string[]>();
  return (folder, name) => {
    const readers = getOrInsert(readersByFolder, folder, () =>
      [...source.files]
        .filter(([file]) => file.startsWith(`${folder}templates/`))
        .map(([, bytes]) => toText(bytes))
        .filter((text) => text.includes(".Files")),
    );
    const top = name.split("/")[0] ?? "";
    return readers.some((text) => text.includes(top) || text.includes("**"));
  };
}

function blindness(trace: Trace, file: string, name: string): Blindness | undefined {
  if (trace.resolved?.chart.ignored.includes(file)) return "ignored";
  if (name.startsWith("templates/")) return /\/_[^/]*\.ya?ml$/.test(name) ? "partial" : undefined;
  if (!name.startsWith("crds/")) return "folder";
  return trace.deployer.installsCrdsFolder ? "ending" : "helm-2";
}

export function unseenCrds(trace: Trace): UnseenCrd[] {
  const seen = new Set(
    [...(trace.resolved?.crdFiles ?? []), ...(trace.rendering?.templates ?? [])].map(({ file }) => file),
  );
  const mayBeRead = fileReading(trace);
  return [...trace.source.files.keys()].flatMap((file) => {
    if (seen.has(file) || /(^|\/)(values[^/]*|Chart\.yaml)$|\.(png|jpe?g|svg|gz|bz2)$/.test(file)) return [];
    const use = usesHolding(trace, file).find(({ enabled }) => enabled);
    const name = file.slice(use?.folder.length);
    const because = use && blindness(trace, file, name);
    const crds = because ? crdTextsIn(trace.source, [file]) : [];
    if (!use || !because || crds.length === 0) return [];
    const placed =
      because === "ignored"
        ? /^(crds|templates)\//.test(name)
        : because !== "partial" && !FOR_READING.test(name) && !mayBeRead(use.folder, name);
    return crds.map((crd) => ({ ...crd, because, meant: placed }));
  });
}
