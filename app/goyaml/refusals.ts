// What YAML 1.2 and js-yaml allow, and go-yaml refuses.
import { COLLECTION_STYLE, EVENT_ID, SCALAR_STYLE, type Event, type ScalarEvent } from "js-yaml";
import { lineStart } from "./error.ts";
import { flowFault, scannerFault, tabFault } from "./faults.ts";

/** A tab where a key could start. Inside brackets and scalars it is harmless. */
const LEADING_TAB = /^(?: *[-?](?= |\t))* *\t/gm;

export function refuseAsGoDoes(source: string, events: Event[]): void {
  /** Start and end, in the order of the text. */
  const tabsAllowed: [number, number][] = [];
  let flowDepth = 0;
  for (const event of events) {
    if ("anchorStart" in event && /[^\w-]/.test(source.slice(event.anchorStart, event.anchorEnd)))
      throw scannerFault("did not find expected alphabetic or numeric character", source, event.anchorStart);
    const outermostFlow = flowDepth > 0 ? tabsAllowed.at(-1) : undefined;
    if (event.type === EVENT_ID.SCALAR) {
      checkScalar(source, event, flowDepth > 0);
      if (outermostFlow) outermostFlow[1] = Math.max(outermostFlow[1], event.valueEnd);
      else tabsAllowed.push([event.valueStart, event.valueEnd]);
    } else if (event.type === EVENT_ID.POP) {
      if (outermostFlow) outermostFlow[1] = closingBracket(source, outermostFlow[1]);
      if (flowDepth > 0) flowDepth--;
    } else if ("start" in event && event.style === COLLECTION_STYLE.FLOW) {
      if (outermostFlow) outermostFlow[1] = Math.max(outermostFlow[1], event.start);
      else tabsAllowed.push([event.start, event.start]);
      flowDepth++;
    }
  }
  if (source.includes("\t")) checkTabs(source, tabsAllowed);
}

function closingBracket(source: string, from: number): number {
  const bracket = /[\]}]/g;
  bracket.lastIndex = from;
  return bracket.test(source) ? bracket.lastIndex : from;
}

function checkScalar(source: string, { style, valueStart, valueEnd }: ScalarEvent, inFlow: boolean): void {
  const raw = source.slice(valueStart, valueEnd);
  if (style === SCALAR_STYLE.PLAIN) {
    const stray = inFlow ? raw.search(/^:|(?<!^)\?/) : -1;
    if (stray !== -1) throw flowFault(source, valueStart + stray);
  } else if (style === SCALAR_STYLE.DOUBLE_QUOTED) {
    for (const { 0: escape, index } of raw.matchAll(/\\(?:(?:u|U0000)[dD][89a-fA-F]|.)/g)) {
      if (escape === "\\/") throw scannerFault("found unknown escape character", source, valueStart + index);
      if (escape.length > 2)
        throw scannerFault("found invalid Unicode character escape code", source, valueStart + index);
    }
  } else if (style !== SCALAR_STYLE.SINGLE_QUOTED) {
    const header = source.slice(lineStart(source, valueStart - 1), valueStart);
    const tab = /[|>][-+]?\d[-+]?\s/.test(header) ? undefined : /^[ \n]*\t/.exec(raw)?.[0].length;
    if (tab)
      throw scannerFault(
        "found a tab character where an indentation space is expected",
        source,
        valueStart + tab - 1,
      );
  }
}

function checkTabs(source: string, allowed: [number, number][]): void {
  let next = 0;
  for (const { 0: lead, index } of source.matchAll(LEADING_TAB)) {
    const at = index + lead.length - 1;
    while ((allowed[next]?.[1] ?? Infinity) <= at) next++;
    if (at < (allowed[next]?.[0] ?? Infinity) && !trailsPlainScalar(source, index, lead, allowed[next - 1]))
      throw tabFault(source, at);
  }
}

/** A plain scalar takes in the blank space after it, and a tab there passes if it stands beyond the key. */
function trailsPlainScalar(
  source: string,
  line: number,
  lead: string,
  scalar: [number, number] | undefined,
): boolean {
  if (!scalar || scalar[0] < 0 || source.slice(scalar[1], line).trim() !== "" || lead.trim() !== "")
    return false;
  const start = lineStart(source, scalar[0]);
  const keyColumn = source.slice(start, scalar[0]).search(/[^ -]|- *$/);
  return /^[^\n]$/.test(source.charAt(scalar[1] - 1)) && lead.length - 1 > keyColumn;
}
