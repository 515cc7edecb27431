// A picture as cards in columns and lanes, with edges between them. Nothing here knows of Helm or of a report.
export type Tone = "error" | "warning" | "ok" | "accent" | "neutral";

export interface Graph {
  /** From left to right, in the order that they happen. */
  columns: Column[];
  /** From top to bottom. */
  lanes: Lane[];
  cards: GroupCard[];
  edges: Edge[];
}

export interface Column {
  id: string;
  label: string;
  /** Such as "12 objects". */
  note: string;
  /** A check or a wait is drawn as a bar. `given` is no step: it holds what must be there beforehand. */
  role: "check" | "write" | "wait" | "delete" | "given";
  status: "done" | "failed" | "unreached";
}

export interface Lane {
  id: string;
  title: string;
  note: string;
  depth: number;
  /** It takes no part. */
  muted?: boolean;
}

export type CardSort =
  "crd" | "custom" | "operator" | "webhook" | "hook" | "workload" | "chart" | "other" | "outside" | "gate";

export interface Mark {
  text: string;
  tone: Tone;
}

export interface Card {
  /** The same in every scenario that has the card. */
  id: string;
  sort: CardSort;
  title: string;
  /** One, which may wrap, or two. */
  lines: string[];
  /** What a screen reader calls it, where title and lines leave something out. */
  name?: string;
  /** `gone`: only the picture before the last change had it. */
  status: "done" | "refused" | "unreached" | "gone" | "unchecked";
  trouble?: "error" | "warning";
  /** Words on its edge, the weightiest first. */
  marks: Mark[];
  /** The ids of what it stands for. */
  items: string[];
  findings: { id: string; severity: string; rule: string }[];
  /** What it opens into. Most groups never open, so these are made when asked for. */
  members?(): Card[];
}

/** A card at the top level. */
export interface GroupCard extends Card {
  column: string;
  lane: string;
  /** Within a column, cards of a lower tier stand further left. */
  tier: number;
  /** It has no edges to keep short, and may stand wherever there is room from this tier to its own. */
  looseFrom?: number;
}

/** A need. The arrow runs from the supply to the card that needs it, and the three read as a sentence. */
export interface Edge {
  from: string;
  to: string;
  label: string;
  /** It comes too late, or never: drawn red and dashed. */
  broken: boolean;
  /** Whose colour it has, if not its supply's. */
  sort?: CardSort;
  /** Its label is only for a screen reader. */
  quiet?: boolean;
  /** It gives an order, and no need lies behind it. */
  faint?: boolean;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {}

/** A graph in pixels. */
export interface Layout extends Size {
  columns: (Column & Box)[];
  lanes: (Lane & Box)[];
  /** Stack by stack, each from top to bottom. */
  nodes: LayoutNode[];
  edges: LayoutEdge[];
}

export interface LayoutNode extends Card, Box {
  column: string;
  lane: string;
  /** Counts the stacks of cards from the left. */
  stack: number;
  /** The open group that it is a member of. */
  parent?: string;
  /** Its members follow it. */
  open: boolean;
}

export interface LayoutEdge extends Edge {
  /** Clear of every card: see `edgePath`. */
  points: Point[];
  /** The middle of its label. Edges that end alike share one, and only the first has it. */
  labelAt?: Point;
}
