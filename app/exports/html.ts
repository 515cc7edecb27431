import { fateLabel, type Minute, pastMinutes } from "../report/decisions.ts";
import { type Content, Markup, markup } from "../text/markup.ts";
import { STYLE } from "./html/style.ts";
import type { SharedReport } from "../report/shared.ts";
import { toSvg } from "../graph/draw/report-svg.ts";
import { cellsOf, deployerOf, verdictWords } from "../report/deployers.ts";
import type { Finding, Fix, Report, ReportPart, Review, WithFixes } from "../report/types.ts";
import { standInLines } from "../report/stack-wording.ts";
import { toneOf } from "../report/tone.ts";
import { uncheckedLines } from "../report/unchecked.ts";
import {
  chartTitle,
  comparisonLines,
  DECISION_LABELS,
  findingCounts,
  fixedHeadline,
  fixStanding,
  LEDGER_HEADINGS,
  ledgerRow,
  placeOf,
  remainingLines,
  scenarioFacts,
  shortLabel,
  shortList,
  standingHeadline,
} from "../report/wording.ts";

/** One file with no script, which asks for nothing else. `link` is the address of the same report. */
export function toHtml({ report, review, values, hidden, omitted }: SharedReport, link?: string): string {
  const { chart, findings, lost, stack } = report;
  const past = pastMinutes(findings, review);
  const graph = new Markup(toSvg(report, { titled: false }).svg);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${chartTitle(chart)} · Stowage report</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>${chartTitle(chart)}</h1><p class="muted">${scenarioFacts(report).join(" · ")}</p></header>
<main>
${verdictCard(report, link)}
${report.withFixes && withFixesCard(report.withFixes)}
${section("Lost", lost.length > 0 && list(lost))}
${section("Findings", findings.length > 0 && findings.map((finding) => findingCard(finding, deployerOf(report), review[finding.id])))}
${section("Earlier decisions", past.length > 0 && past.map(pastCard))}
${section("Order", scrolling("graph", "Order", graph))}
${section("Each release", stack && stack.parts.some(({ reports }) => reports.length > 0) && stack.parts.map(partPictures))}
${section("Stand-ins", stack && stack.standIns.length > 0 && list(standInLines(report)))}
${section(`What the ${report.scenario.operation} changes`, report.comparison && list(comparisonLines(report)))}
${section("CRDs", report.ledger.length > 0 && scrolling("", "CRDs", ledgerTable(report)))}
${section("Values", values?.current && block(values.current))}
${section("Previous values", values?.previous && block(values.previous))}
</main>
<footer>
<p>Predicted by Stowage, without a cluster, from ${stack ? "the repository" : markup`the chart with SHA-256 <code>${chart.sha256}</code>`}.</p>
${Boolean(hidden) && markup`<p>[hidden-N] stands for a value, Secret data or cluster content that was not shared.</p>`}
${omitted.length > 0 && markup`<p>Made from a link that left out ${omitted.join("; ")}.</p>`}
</footer>
</body>
</html>
`.text;
}

function section(title: string, content: Content): Content {
  return content && markup`<section><h2>${title}</h2>\n${content}</section>`;
}

function scrolling(kind: string, name: string, content: Markup): Markup {
  return markup`<div class="scroll ${kind}" tabindex="0" role="group" aria-label="${name}">${content}</div>`;
}

function partPictures({ name, reports }: ReportPart): Content {
  const pictures = reports.map((own) =>
    scrolling("graph", name, new Markup(toSvg(own, { titled: false }).svg)),
  );
  return pictures.length > 0 && markup`<details><summary>${name}</summary>${pictures}</details>\n`;
}

function list(items: string[]): Markup {
  return markup`<ul>${items.map((item) => markup`<li>${prose(item)}</li>`)}</ul>`;
}

function prose(text: string): Content {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
}

function block(content: Content): Markup {
  return markup`<pre tabindex="0">${content}</pre>`;
}

function helmText(text: string): Markup {
  return markup`<pre class="wrapped">${text}</pre>`;
}

function badge(tone: string, text: string): Markup {
  return markup`<span class="badge ${tone}">${text}</span>`;
}

function verdictCard(report: Report, link: string | undefined): Markup {
  const { outcome, assumptions } = report;
  return markup`<div class="card verdict ${toneOf(outcome)}">
<h2>${prose(standingHeadline(report))}</h2>
<p class="row">${cellsOf(report).map((cell) => badge(toneOf(cell), `${cell.title}: ${verdictWords(cell)}`))}<span>${findingCounts(report)}</span></p>
${uncheckedLines(report).map((line) => markup`<p>${prose(line)}</p>`)}${assumptions.length > 0 && markup`<p class="muted">Assumes ${assumptions.join("; ")}</p>`}
${link && markup`<p><a href="${link}">Open this report in Stowage</a></p>`}
</div>`;
}

function withFixesCard(withFixes: WithFixes): Markup {
  const { fixes, outcome, findings, diff, commands } = withFixes;
  return markup`<div class="card verdict ${toneOf(outcome)}">
<h3>${prose(fixedHeadline(withFixes))}</h3>
<ol>${fixes.map(({ title, cost }) => markup`<li><b>${prose(title)}.</b> ${prose(cost)}</li>`)}</ol>
${findings.length > 0 && [markup`<h4>What remains</h4>`, list(remainingLines(withFixes))]}
<details><summary>Changes and commands</summary><div class="fix">${changeBlocks({ diff, commands })}</div></details>
<p class="muted">The rest of this report is about the chart as it stands.</p>
</div>`;
}

function decisionLine(minute: Minute): Content {
  const { decision, note, fate } = minute;
  return (
    (decision || note) &&
    markup`<p class="decision"><b>Decision: ${decision ? DECISION_LABELS[decision] : "open"}.</b> ${note} ${fate && badge(fate === "fixed" ? "ok" : "note", fateLabel(minute))}</p>`
  );
}

function pastCard(minute: Minute): Markup {
  const { rule, message } = minute.finding;
  return markup`<div class="card"><p><code>${rule}</code> ${prose(message)}</p>${decisionLine(minute)}</div>`;
}

function findingCard(finding: Finding, deployer: string, decided: Review[string] = {}): Markup {
  const { severity, rule, message, why, advice, helmSays, source, objects, details, diff, when, assumes } =
    finding;
  return markup`<article class="card">
<p class="row">${badge(severity, severity)}<code>${rule}</code>${source && markup`<code class="muted">${placeOf(source)}</code>`}</p>
<h3>${prose(message)}</h3>
${decisionLine({ ...decided, finding })}
${when && markup`<p>Only with <code>${when.map((set) => `--set ${set}`).join(" ")}</code></p>`}
<p>${prose(why)}</p>
${objectList(objects.map(shortLabel))}
${helmSays && [markup`<h4>${deployer} will say</h4>`, helmText(helmSays)]}
${details && list(details)}
${excerptBlock(finding)}
${diff && diffBlock(diff)}
${assumes && markup`<p><b>Assumes:</b> ${prose(assumes)}</p>`}
<p><b>What to do:</b> ${prose(advice)}</p>
${finding.fixes.map(fixDetails)}
</article>\n`;
}

function objectList(labels: string[]): Content {
  if (labels.length > 3)
    return markup`<details class="muted"><summary>${labels.length} objects</summary>${list(labels)}</details>`;
  return labels.length > 0 && markup`<p class="muted">${labels.join(", ")}</p>`;
}

function excerptBlock({ excerpt, source }: Finding): Content {
  if (!excerpt) return undefined;
  const digits = String(excerpt.firstLine + excerpt.lines.length).length;
  const lines = excerpt.lines.map((text, index) => {
    const line = excerpt.firstLine + index;
    const [tone, mark] = line === source?.line ? ["warning", "›"] : ["", " "];
    return markup`<span class="${tone}">${mark} ${String(line).padStart(digits)}  ${text}</span>`;
  });
  return block(lines);
}

function diffBlock(diff: string): Markup {
  const toneOf = (line: string): string => {
    if (/^(\+\+\+ |--- |@@|diff )/.test(line)) return "muted";
    return line.startsWith("+") ? "ok" : line.startsWith("-") ? "error" : "";
  };
  const lines = shortList(diff.trimEnd().split("\n"), 400);
  return block(lines.map((line) => markup`<span class="${toneOf(line)}">${line}</span>`));
}

function fixDetails(fix: Fix): Markup {
  return markup`<details><summary>Fix: ${prose(fix.title)} ${fix.tried ? badge("ok", "tried") : badge("warning", "not proven")}</summary><div class="fix">
<p class="muted">${fixStanding(fix)}</p>
<p><b>Cost:</b> ${prose(fix.cost)}</p>
${changeBlocks(fix)}
</div></details>`;
}

function changeBlocks({ diff, commands }: Pick<Fix, "diff" | "commands">): Content {
  return [diff && diffBlock(diff), commands.length > 0 && block(commands.join("\n"))];
}

function ledgerTable({ ledger }: Report): Markup {
  const rows = ledger.map(
    (crd) => markup`<tr>${ledgerRow(crd).map((cell) => markup`<td>${cell}</td>`)}</tr>\n`,
  );
  return markup`<table><thead><tr>${LEDGER_HEADINGS.map((text) => markup`<th>${text}</th>`)}</tr></thead><tbody>${rows}</tbody></table>`;
}
