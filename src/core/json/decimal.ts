/** A number as `digits × 10^exponent`. `digits` has no zero at either end, so zero has none at all. */
export interface Decimal {
  negative: boolean;
  digits: string;
  exponent: number;
}

/** Reads a JSON number literal, or what `String` makes of a finite double. */
export function toDecimal(literal: string): Decimal {
  const [mantissa = '', power = '0'] = literal.split(/e/i);
  const [integer = '', fraction = ''] = mantissa.split('.');
  const all = (integer + fraction).replace(/^-?0*/, '');
  let end = all.length;
  while (all[end - 1] === '0') end--;
  if (end === 0) return { negative: false, digits: '', exponent: 0 };
  const exponent = Number(power) - fraction.length + all.length - end;
  return { negative: literal.startsWith('-'), digits: all.slice(0, end), exponent };
}

/** Negative, zero or positive as `a` is less than, equal to or greater than `b`. */
export function compareDecimals(a: Decimal, b: Decimal): number {
  const sign = signOf(a);
  if (sign !== signOf(b) || sign === 0) return sign - signOf(b);
  const magnitude = a.digits.length + a.exponent - (b.digits.length + b.exponent);
  if (magnitude !== 0) return sign * magnitude;
  return a.digits === b.digits ? 0 : a.digits < b.digits ? -sign : sign;
}

function signOf({ negative, digits }: Decimal): number {
  return digits === '' ? 0 : negative ? -1 : 1;
}

/** Whether the literal still names the same number after a trip through a double. */
export function fitsDouble(literal: string): boolean {
  const double = Number(literal);
  if (!Number.isFinite(double)) return false;
  const printed = String(double);
  return printed === literal || compareDecimals(toDecimal(literal), toDecimal(printed)) === 0;
}

/** Whether `a` divided by `b`, which is not zero, is a whole number. */
export function isMultiple(a: Decimal, b: Decimal): boolean {
  if (a.digits === '') return true;
  if (a.exponent < b.exponent) return false;
  // Further zeros add only twos and fives, and `b` has fewer than four of those for each digit.
  const zeros = Math.min(a.exponent - b.exponent, 4 * b.digits.length);
  return BigInt(a.digits + '0'.repeat(zeros)) % BigInt(b.digits) === 0n;
}
