import { emptySession, type Session } from './session';

function onlyComparison({ runs, view, diff }: Session, empty: Session): Session {
  const diffView = { ...empty.view, diff: view.diff };
  if (diff.compares === 'values') return { ...empty, view: diffView, diff: { ...diff, runA: 0, runB: 1 } };
  const compared = [...new Set([diff.runA, diff.runB])];
  return {
    ...empty,
    runs: compared.map((index) => runs[index] ?? { name: '', sources: [] }),
    view: diffView,
    diff: { ...diff, runA: 0, runB: compared.length - 1, valueA: '', valueB: '' },
  };
}

/** A session with only what its open pane shows, and that pane's selection. */
export function onlyOpenPane(session: Session): Session {
  const { runs, view } = session;
  const { pane } = view;
  const blank = emptySession();
  const empty = { ...blank, view: { ...blank.view, pane } };
  if (pane === 'diff') return onlyComparison(session, empty);
  if (pane === 'calls' || pane === 'tools') {
    const run = { runs: runs.slice(view.run, view.run + 1), tools: session.tools };
    return { ...empty, ...run, view: { ...view, run: 0, tool: undefined, valueIndex: undefined, diff: undefined } };
  }
  const choice = pane === 'format' ? {} : { tool: view.tool, valueIndex: view.valueIndex };
  return { ...empty, [pane]: session[pane], view: { ...empty.view, ...choice } };
}
