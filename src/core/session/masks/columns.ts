import type { Range } from '../../json/passage';
import { isSecretUnder, type SecretName } from './names';
import type { UnescapedText } from './unescaped-text';
import { matchAt } from './values';

interface Layout {
  /** The rest of a header, from a name to the first row. The group has the later columns. */
  header: RegExp;
  delimiter: RegExp;
  /** One row. The group has its cells. */
  row: RegExp;
}

const LINE = /\r?\n(?:[-+|: =─-╿]+\n)?((?:(?<![^\n,])"[^"\n]*"|[^"\r\n])+)/dy;

function linesSplitBy(delimiter: string): Layout {
  const header = String.raw`"?((?:(?:${delimiter})"?(?:\w+(?: \w+)?)?"?){0,200}) *(?=\r?\n)`;
  return { header: new RegExp(header, 'y'), delimiter: new RegExp(delimiter), row: LINE };
}

const LAYOUTS: Layout[] = [
  linesSplitBy('[,;](?! )'),
  linesSplitBy(String.raw` *[|│┃] *(?! )`),
  linesSplitBy(String.raw`\t| {2,}(?! )`),
  // SQL's `INSERT`, and JSON with a list for each row.
  {
    header: /["'`]?((?:,\s*["'`]?\w+["'`]?){0,200})\s*(?:\)\s*values|\],\s*(?:"\w+":\s*\[\s*)?(?=\[))/iy,
    delimiter: /,\s*/,
    row: /[,\s]*[([]\s*((?:'[^'\n]*'|"[^"\n]*"|\([^()]*\)|[^()[\]'"])+)[)\]]/dy,
  },
];

/** The cells of a row, without their quotes. */
function cellsOf(row: string, delimiter: RegExp): Range[] {
  const cells: Range[] = [];
  const pattern = new RegExp(` *(?:"([^"]*)"|'([^']*)'|(.*?))(?:(${delimiter.source})|\\s*$)`, 'dgys');
  for (const { 4: separator, indices } of row.matchAll(pattern)) {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? indices?.[3] ?? [0, 0];
    cells.push({ start, end });
    if (separator === undefined) break;
  }
  return cells;
}

/** Finds the cells of a table whose column has a secret's name. */
export class ColumnReader {
  /** Where each column ended, so that a repeated header does not read the same rows again. */
  private readonly readUpTo = new Map<string, number>();

  constructor(private readonly flat: UnescapedText) {}

  *secretsUnder(name: SecretName): Iterable<Range> {
    const { text } = this.flat;
    for (const { header, delimiter, row } of LAYOUTS) {
      const { 0: rest, 1: laterColumns = '' } = matchAt(header, text, name.end) ?? [];
      if (rest === undefined) continue;
      // Columns are counted from the right, because the header can start in the middle of a line.
      const later = laterColumns.split(delimiter).length - 1;
      const earlier = text.slice(Math.max(0, name.start - 3), name.start).replace(/["'`]$/, '');
      const column = `${later} ${delimiter.source}`;
      if ((later === 0 && !delimiter.test(earlier)) || name.end < (this.readUpTo.get(column) ?? 0)) continue;
      for (let at = name.end + rest.length; ;) {
        const match = matchAt(row, text, at);
        const cells = cellsOf(match?.[1] ?? '', delimiter);
        const [cell, offset] = [cells.at(-1 - later), match?.indices?.[1]?.[0]];
        if (!match || !cell || offset === undefined || cells.length < 2) break;
        const [start, end] = [offset + cell.start, offset + cell.end];
        if (isSecretUnder(name, text.slice(start, end))) yield this.flat.rawRange(start, end);
        this.readUpTo.set(column, (at += match[0].length));
      }
    }
  }
}
