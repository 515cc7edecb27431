import { markup } from "../../text/markup.ts";

/** The page's colours, repeated: the file must stand alone. */
export const STYLE = markup`
:root { color-scheme: light dark; --bg: #f7f7f8; --surface: #fff; --sunken: #f3f4f6; --border: #e2e3e8; --text: #1b1d23;
  --muted: #5a5f6d; --accent: #3f4bc9; --error: #bb1f2c; --warning: #8a5300; --note: #1b62a8; --ok: #156f3d; }
@media screen and (prefers-color-scheme: dark) {
  :root { --bg: #101114; --surface: #17181c; --sunken: #121317; --border: #292b32; --text: #e9eaee; --muted: #9ea3b1;
    --accent: #9aa5ff; --error: #ff8d92; --warning: #f0b85a; --note: #7fbcf7; --ok: #66d194; }
}
* { box-sizing: border-box; }
body { max-width: 68rem; margin: 0 auto; padding: 2rem 1rem; background: var(--bg); color: var(--text);
  font: 15px/1.55 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, h4, p, ul, ol, pre { margin: 0; }
h1 { font-size: 1.5rem; }
h2 { margin-top: 1rem; font-size: 1.15rem; }
h3 { font-size: 1rem; }
h4 { color: var(--muted); font-size: .85rem; }
ul, ol { padding-left: 1.25rem; }
a { color: var(--accent); }
main, section, .card, .fix { display: grid; grid-template-columns: minmax(0, 1fr); gap: .65rem; }
header, main { margin-bottom: 1rem; }
code, pre { font: .86em/1.5 ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace; }
pre { padding: .6rem .75rem; border-radius: 6px; background: var(--sunken); overflow-x: auto; overflow-wrap: normal; }
pre.wrapped { white-space: pre-wrap; overflow-wrap: anywhere; }
pre .muted { font-size: inherit; }
pre span { display: block; min-width: max-content; min-height: 1.5em; }
.ok { --tone: var(--ok); } .error { --tone: var(--error); } .warning { --tone: var(--warning); } .note { --tone: var(--note); }
.muted, footer { color: var(--muted); font-size: .9em; }
.card { padding: 1rem; border: 1px solid var(--border); border-radius: 10px; background: var(--surface); }
.verdict { border-left: 4px solid var(--tone); }
.verdict h2 { margin: 0; color: var(--tone); }
.row { display: flex; flex-wrap: wrap; align-items: baseline; gap: .3rem .6rem; }
.badge, pre .ok, pre .error, pre .warning { background: color-mix(in srgb, var(--tone) 11%, transparent); }
.badge { padding: 0 .45rem; border-radius: 4px; color: var(--tone); font-size: .85em; font-weight: 600; white-space: nowrap; }
.decision { padding: .5rem .75rem; border-left: 3px solid var(--accent); background: var(--sunken); white-space: pre-wrap; }
details { padding-top: .6rem; border-top: 1px solid var(--border); }
details.muted { padding: 0; border: 0; }
summary { font-weight: 600; cursor: pointer; }
details[open] summary { margin-bottom: .6rem; }
.scroll { border: 1px solid var(--border); border-radius: 10px; background: var(--surface); overflow-x: auto; }
.graph { background: #fff; }
.graph svg { display: block; margin: auto; }
table { width: 100%; border-collapse: collapse; font-size: .88em; white-space: nowrap; }
th, td { padding: .45rem .75rem; text-align: left; }
th { color: var(--muted); }
td:nth-child(3) { min-width: 12rem; white-space: normal; }
td { border-top: 1px solid var(--border); }
@media (min-width: 60rem), print { .graph svg { max-width: 100%; height: auto; } }
@media print { body { background: none; } pre, table { white-space: pre-wrap; } .graph { break-inside: avoid; } }
`;
