export const ROUNDS = 3;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median of each figure in a list of measurements. */
export const medians = (measurements) =>
  Object.fromEntries(Object.keys(measurements[0]).map((key) => [key, median(measurements.map((one) => one[key]))]));

/** Alternates between the sides for `rounds` rounds, so that machine load affects all sides equally. */
export async function sideBySide(rounds, ...sides) {
  const taken = sides.map(() => []);
  for (let round = 1; round <= rounds; round++) {
    for (const [index, side] of sides.entries()) taken[index].push(await side(round));
  }
  return taken.map(medians);
}

const rounded = (value) => Math.round(value).toLocaleString('en-US');
export const ms = (value) => `${rounded(value)} ms`;
export const megabytes = (value) => `${rounded(value)} MB`;

export function ratio(ours, theirs, target = Infinity) {
  const value = ours / theirs;
  return `${value.toPrecision(value < 1 ? 2 : 3)}×${value > target ? ' (missed)' : ''}`;
}

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export const printComparisonHead = (title) => printHead(title, 'Work', 'Baseline', 'Theirs', 'Ours', 'Ratio', 'Target');

export function compare(work, baseline, ours, theirs, target, unit = ms) {
  printRow(work, baseline, unit(theirs), unit(ours), ratio(ours, theirs, target), `≤ ${target}×`);
}

/** A row whose target is a figure and not a ratio. */
export function printAgainstMaximum(work, ours, maximum, unit) {
  printRow(work, '', '', unit(ours) + (ours > maximum ? ' (missed)' : ''), '', `≤ ${unit(maximum)}`);
}

export function printHead(title, ...cells) {
  console.log(`\n## ${title}\n`);
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}
