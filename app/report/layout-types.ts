import type { ChartUse } from "../helm/types.ts";
import type { Finding, Need, ReportObject, Severity, Step } from "./types.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** The swimlane in pixels. Step headers are not part of it: draw them above y = 0. */
export interface Layout {
  width: number;
  height: number;
  columns: Column[];
  lanes: Lane[];
  /** In Helm's order, column by column. */
  nodes: LayoutNode[];
  edges: LayoutEdge[];
  /** By `ReportObject.id`: its own node, or the closed fold that holds it. */
  nodeOf: ReadonlyMap<string, LayoutNode>;
  /** By `ReportObject.id`: the folds to open for it to have a node of its own. */
  foldsOf: ReadonlyMap<string, string[]>;
}

export interface Column {
  /** Index into `Report.steps`. */
  step: number;
  title: string;
  /** Such as "12 objects", "skipped" or "stops here". */
  note: string;
  status: Step["status"];
  /** A check: drawn as a bar down its middle. */
  gate: boolean;
  x: number;
  width: number;
}

/** A band across all columns, with its name in a strip of `LANE_STRIP` pixels at the top. */
export interface Lane {
  id: string;
  /** Missing on the last lane, which holds the kinds that the chart needs from outside. */
  chart?: ChartUse;
  title: string;
  /** Such as "1.2.0" or "off: operator.enabled". */
  note: string;
  depth: number;
  enabled: boolean;
  y: number;
  height: number;
}

/** What a node says, wherever it is put. */
export interface Card {
  id: string;
  /** `outside`: a kind that the chart needs and lacks. `gate`: a check's mark. `empty`: there are no objects. */
  type: "object" | "fold" | "outside" | "gate" | "empty";
  title: string;
  caption: string;
  role: ReportObject["role"];
  status: ReportObject["status"];
  /** A word on its edge, such as "too late" or "deleted". */
  tag?: { text: string; alarming: boolean };
  /** When it goes within its step, across all charts: "3", or "1–4" for a fold. */
  turn?: string;
  /** One for an object, all that a fold holds, or those that need an outside kind. */
  objects: ReportObject[];
  /** Those that touch `objects`, worst first. */
  findings: Finding[];
  severity?: Severity;
  /** On a fold: its members follow it. */
  open?: boolean;
}

export interface LayoutNode extends Card, Box {
  step: number;
  /** `Lane.id`. */
  lane: string;
}

/** All the needs between two nodes. */
export interface LayoutEdge {
  id: string;
  /** The node in need; the arrow points at `to`, the supply. */
  from: string;
  to: string;
  state: Need["state"];
  /** Late or missing: draw it red and dashed. */
  broken: boolean;
  /** One of too many: draw it only while one of its ends is selected. */
  quiet: boolean;
  /** Right-angled, and clear of every card. */
  points: Point[];
}

export interface LayoutOptions {
  cardWidth?: number;
  /** Leaves out the objects that it refuses, and the charts that are then empty. */
  shows?: (object: ReportObject) => boolean;
  /** Gives ordinary objects a node too, as a search wants. */
  spellOut?: boolean;
}
