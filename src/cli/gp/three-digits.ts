/** A number as C's `%#.3g` writes it: three significant digits, with the point and trailing zeros kept. */
export function threeDigits(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  const [digits, power] = value.toExponential(2).split('e');
  const exponent = Number(power);
  if (exponent < -4 || exponent > 2) return `${digits}e${power[0]}${power.slice(1).padStart(2, '0')}`;
  return `${value.toFixed(2 - exponent)}${exponent === 2 ? '.' : ''}`;
}
