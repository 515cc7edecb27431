// `schema.ts` describes each field. Importing only its types keeps Valibot out of the page's first screen.
import type { InferOutput } from "valibot";
import type * as schema from "./schema.ts";

export type Severity = InferOutput<typeof schema.severity>;
export type Verdict = InferOutput<typeof schema.verdict>;
export type Report = InferOutput<typeof schema.report>;
export type ChartIdentity = InferOutput<typeof schema.identity>;
export type ScenarioSummary = InferOutput<typeof schema.scenario>;
export type Outcome = InferOutput<typeof schema.outcome>;
export type HelmOutcome = InferOutput<typeof schema.helmOutcome>;
export type DeployerOutcome = InferOutput<typeof schema.deployerOutcome>;
export type Step = InferOutput<typeof schema.step>;
export type ReportObject = InferOutput<typeof schema.object>;
export type Need = InferOutput<typeof schema.need>;
export type CrdFate = InferOutput<typeof schema.fate>;
export type CrdLife = InferOutput<typeof schema.crdLife>;
export type LedgerEntry = InferOutput<typeof schema.ledgerEntry>;
export type Finding = InferOutput<typeof schema.finding>;
export type Fix = InferOutput<typeof schema.fix>;
export type WithFixes = InferOutput<typeof schema.withFixes>;
export type Comparison = InferOutput<typeof schema.comparison>;
export type ObjectChanges = InferOutput<typeof schema.objectChanges>;
export type ObjectDiff = InferOutput<typeof schema.objectDiff>;
export type FindingSummary = InferOutput<typeof schema.findingSummary>;
export type CrdChange = InferOutput<typeof schema.crdChange>;
export type Exploration = InferOutput<typeof schema.exploration>;
export type ReviewEntry = InferOutput<typeof schema.reviewEntry>;
export type StackSummary = InferOutput<typeof schema.stack>;
export type ReportPart = InferOutput<typeof schema.part>;
export type PartReport = InferOutput<typeof schema.partReport>;
export type ReportPartNeed = InferOutput<typeof schema.partNeed>;
export type ReportDocument = InferOutput<typeof schema.REPORT_DOCUMENT>;

/** What a team decided in a review, by `Finding.id`. */
export type Review = Record<string, ReviewEntry>;
