import { EVENT_ID, getScalarValue, type Event } from "js-yaml";
import { InputError } from "../errors/input.ts";
import { lineAt } from "./error.ts";
import { offsetOf, parseFirstDocument, type Parsed } from "./events.ts";

/** Callers ask for many paths of one document in a row. */
let last: { text: string; parsed: Parsed; children: Map<number, Map<string, Child>> } | undefined;

/** Below this, parsing all of a document once is cheaper than parsing two parts of it. */
const LONG = 8192;

/** The line of a key or list item, counted from 1, or that of its nearest ancestor; 1 if `text` is not YAML. */
export function lineOfPath(text: string, path: readonly (string | number)[]): number {
  return lineIn(headFor(text, path[0]), path) ?? lineIn(text, path) ?? 1;
}

/** In a CRD, `spec` is nearly all of the text, and the keys before it can be found without it. */
function headFor(text: string, key: string | number | undefined): string {
  if (text.length < LONG || !["apiVersion", "kind", "metadata"].includes(String(key))) return text;
  const spec = text.indexOf("\nspec:");
  const again = new RegExp(`\\n(?:["']?${key}|<<|\\?)`);
  return spec < 0 || again.test(text.slice(spec)) ? text : text.slice(0, spec + 1);
}

function lineIn(text: string, path: readonly (string | number)[]): number | undefined {
  try {
    if (last?.text !== text) last = { text, parsed: parseFirstDocument(text), children: new Map() };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const { source, events } = last.parsed;
  let node = 1;
  const root = events[node];
  let offset = root ? offsetOf(root) : 0;
  for (const step of path) {
    const children = last.children.get(node) ?? childrenOf(last.parsed, node);
    last.children.set(node, children);
    const child = children.get(String(step));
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

/** By key or index. Of two equal keys the last counts. */
function childrenOf({ source, events }: Parsed, parent: number): Map<string, Child> {
  const children = new Map<string, Child>();
  const type = events[parent]?.type;
  if (type !== EVENT_ID.MAPPING && type !== EVENT_ID.SEQUENCE) return children;
  for (let at = parent + 1, count = 0; ; at = after(events, at), count++) {
    const event = events[at];
    if (!event || event.type === EVENT_ID.POP) return children;
    if (type === EVENT_ID.SEQUENCE) children.set(String(count), { node: at, offset: offsetOf(event) });
    else if (count % 2 === 0 && event.type === EVENT_ID.SCALAR)
      children.set(getScalarValue(source, event), { node: at + 1, offset: event.valueStart });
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

/** The offset of the first line that is neither a comment nor a separator. */
export function firstContent(text: string): number {
  return Math.max(0, text.search(/^(?!---)[ \t]*[^\s#]/m));
}
