import { EVENT_ID, getScalarValue, type Event } from "js-yaml";
import { InputError } from "../errors/input.ts";
import { lineAt } from "./error.ts";
import { offsetOf, parseFirstDocument, type Parsed } from "./events.ts";

/** Callers ask for many paths of one document in a row. */
let last: { text: string; parsed: Parsed } | undefined;

/** The line of a key or list item, counted from 1, or that of its nearest ancestor; 1 if `text` is not YAML. */
export function lineOfPath(text: string, path: readonly (string | number)[]): number {
  try {
    if (last?.text !== text) last = { text, parsed: parseFirstDocument(text) };
  } catch (error) {
    if (error instanceof InputError) return 1;
    throw error;
  }
  const { source, events } = last.parsed;
  let node = 1;
  const root = events[node];
  let offset = root ? offsetOf(root) : 0;
  for (const step of path) {
    const child = findChild(last.parsed, node, step);
    if (!child) break;
    node = child.node;
    offset = Math.max(offset, child.offset);
  }
  return lineAt(source, offset);
}

interface Child {
  node: number;
  offset: number;
}

function findChild({ source, events }: Parsed, parent: number, step: string | number): Child | undefined {
  const type = events[parent]?.type;
  if (type !== EVENT_ID.MAPPING && type !== EVENT_ID.SEQUENCE) return undefined;
  let found: Child | undefined;
  for (let at = parent + 1, count = 0; ; at = after(events, at), count++) {
    const event = events[at];
    if (!event || event.type === EVENT_ID.POP) return found;
    if (type === EVENT_ID.SEQUENCE) {
      if (count === Number(step)) return { node: at, offset: offsetOf(event) };
    } else if (count % 2 === 0 && event.type === EVENT_ID.SCALAR) {
      // Of two equal keys the last counts.
      if (getScalarValue(source, event) === String(step)) found = { node: at + 1, offset: event.valueStart };
    }
  }
}

/** The index of the event that follows a whole node. */
function after(events: Event[], node: number): number {
  let open = 0;
  let at = node;
  do {
    const type = events[at++]?.type;
    if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) open++;
    else if (type === EVENT_ID.POP) open--;
  } while (open > 0);
  return at;
}
