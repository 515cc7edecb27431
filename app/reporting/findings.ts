import type { ChartSource } from "../archive/types.ts";
import type { SourceLocation } from "../helm/types.ts";
import type { Finding } from "../report/types.ts";
import { problemId } from "../rules/all.ts";
import { placeOf } from "../rules/evidence/places.ts";
import type { Problem } from "../rules/rule.ts";
import { savedText } from "../text/encoding.ts";
import { clipped } from "../text/phrases.ts";
import type { Trace } from "../trace/trace.ts";
import type { ObjectIds } from "./object-ids.ts";
import { sourceHolding } from "./objects.ts";

const LINES_BEFORE = 3;
const LINES_AFTER = 4;
const LONGEST_LINE = 200;

function excerptAt(source: ChartSource, { file, line }: SourceLocation): Finding["excerpt"] {
  const bytes = source.files.get(file);
  if (!bytes) return undefined;
  const firstLine = Math.max(1, line - LINES_BEFORE);
  const lines = savedText(bytes)
    .trimEnd()
    .split(/\r?\n/, line + LINES_AFTER)
    .slice(firstLine - 1);
  return {
    firstLine,
    lines: lines.map((text) => clipped(text, LONGEST_LINE)),
  };
}

export function writeFinding(trace: Trace, problem: Problem, ids: ObjectIds): Finding {
  const {
    rule,
    severity,
    message,
    why,
    advice,
    details,
    diff,
    assumes,
    prerequisite,
    subjects,
    providers = [],
    failures = [],
  } = problem;
  const [first] = subjects;
  const source = problem.source ?? (first && placeOf(first));
  // A single line that the message already holds adds nothing.
  const addsDetail = details && (details.length > 1 || details.some((detail) => !message.includes(detail)));
  return {
    id: problemId(problem),
    rule,
    severity,
    message,
    why,
    advice,
    helmSays: failures[0]?.message,
    objects: [...new Set(subjects.map(({ label }) => label))],
    objectIds: [...new Set([...subjects, ...providers].flatMap((subject) => ids.get(subject) ?? []))],
    source,
    excerpt: source && excerptAt(sourceHolding(trace, first), source),
    details: addsDetail ? details : undefined,
    diff,
    assumes,
    prerequisite,
    fixes: [],
  };
}
