/** The colors are those of the page. A saved report cannot load the page's style sheets. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f7f7f9; --surface: #fff; --border: #e4e4ea; --text: #1c1d24; --muted: #5f6170; --accent: #4f54d6;
  --error: #c1282f; --error-soft: #fdf0f0; --warning: #8f5a00; --warning-soft: #fdf6e7; --passed: #17743d;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111216; --surface: #17181d; --border: #292a33; --text: #e4e5ec; --muted: #9b9eae; --accent: #9599fa;
    --error: #ff8589; --error-soft: #2e1b1e; --warning: #e8b658; --warning-soft: #2a2316; --passed: #62cf8e;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 960px; margin: 0 auto; padding: 40px 16px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif; overflow-wrap: anywhere;
}
h1, h2, h3, p, pre, ul, ol { margin: 0; padding: 0; list-style: none; }
h1 { margin: 2px 0 8px; font-size: 22px; font-weight: 600; line-height: 1.3; }
h2 { margin: 36px 0 10px; font-size: 16px; font-weight: 600; }
a { color: var(--accent); }
code, pre { font: 12.5px/1.55 var(--mono); }
pre { white-space: pre-wrap; }
img { display: block; max-width: min(100%, 480px); margin-top: 6px; border: 1px solid var(--border); border-radius: 4px; }
summary { cursor: pointer; }
.brand { color: var(--accent); font-weight: 600; }
.muted { color: var(--muted); font-size: 13px; font-weight: 400; }
.line { display: flex; flex-wrap: wrap; gap: 0 12px; align-items: baseline; }
.state { color: var(--muted); font-size: 13px; font-weight: 600; white-space: nowrap; }
h1 .state { margin-right: 8px; font-size: inherit; }
.state.error, .state.failed { color: var(--error); }
.state.warning { color: var(--warning); }
.state.passed { color: var(--passed); }
.state.passed, .state.unchecked { font-weight: 400; }
.card { margin-bottom: 10px; border: 1px solid var(--border); border-radius: 8px; background: var(--surface); }
.card > li, .card > summary, .entries > li { padding: 10px 14px; }
.card > li + li, details > .entries, .entries > li + li { border-top: 1px solid var(--border); }
.card > summary > * { margin-right: 12px; }
.card > summary > .muted { white-space: nowrap; }
.tables { display: flex; flex-wrap: wrap; gap: 0 10px; }
.tables > .card { flex: 1 1 40%; min-width: min(100%, 300px); overflow-x: auto; }
.tables > .wide { flex-basis: 100%; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
caption { padding: 10px 14px 4px; font-weight: 600; text-align: left; }
th, td { padding: 5px 14px; text-align: left; overflow-wrap: break-word; }
th { color: var(--muted); font-weight: 400; }
td { border-top: 1px solid var(--border); }
.number { text-align: right; white-space: nowrap; }
.entries > .entry { display: grid; grid-template-columns: 96px minmax(0, 1fr); gap: 2px 12px; }
.entries > .turn { padding-block: 4px; background: var(--page); }
.entries > .result { padding-top: 0; border-top: 0; }
.entry > * { grid-column: 2; }
.entry > .role { grid-column: 1; }
.entry:target { box-shadow: inset 3px 0 var(--accent); }
.prose { font: inherit; }
.finding { margin-top: 6px; padding: 8px 10px; border-radius: 6px; background: var(--page); }
.finding.error { background: var(--error-soft); }
.finding.warning { background: var(--warning-soft); }
.folded > summary { list-style: none; }
.folded > summary > span { color: var(--accent); font-size: 13px; }
.folded[open] > summary > pre { display: none; }
@media (max-width: 600px) {
  body { padding-top: 20px; }
  .entries > .entry { display: block; }
}
`;
