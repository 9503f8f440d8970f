/** A number as `digits × 10^exponent`. `digits` has no leading or trailing zeros, and is empty for zero. */
export interface Decimal {
  negative: boolean;
  digits: string;
  exponent: number;
}

/** Parses a JSON number literal, or the result of `String` for a finite double. */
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
  if (a.digits === b.digits) return 0;
  return a.digits < b.digits ? -sign : sign;
}

function signOf({ negative, digits }: Decimal): number {
  return negative ? -1 : Math.sign(digits.length);
}

/** Whether the literal can be converted to a double and back without changing its value. */
export function fitsDouble(literal: string): boolean {
  const double = Number(literal);
  if (!Number.isFinite(double)) return false;
  const printed = String(double);
  return printed === literal || compareDecimals(toDecimal(literal), toDecimal(printed)) === 0;
}

/** Whether `a / b` is an integer. `b` must not be zero. */
export function isMultiple(a: Decimal, b: Decimal): boolean {
  if (a.digits === '') return true;
  if (a.exponent < b.exponent) return false;
  // More zeros only add factors of 2 and 5, and `b` has fewer than four such factors per digit.
  const zeros = Math.min(a.exponent - b.exponent, 4 * b.digits.length);
  return BigInt(a.digits + '0'.repeat(zeros)) % BigInt(b.digits) === 0n;
}
