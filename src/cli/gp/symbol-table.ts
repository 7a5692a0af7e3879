import { LEAVES } from '../../algorithms/operon/options.js';
import { primitives } from '../../encoding/primitives.js';

/** Every symbol, and whether a search would draw it. */
export function symbolTable(enabled: readonly string[]): string[] {
  const line = (symbol: string, isOn: string, frequency: string) =>
    `${symbol.padEnd(8)} ${isOn.padStart(7)} ${frequency.padStart(9)}`;
  const all = new Set([...Object.keys(primitives), ...LEAVES, ...enabled]);
  return [
    line('Symbol', 'Enabled', 'Frequency'),
    ...[...all].map((name) => (enabled.includes(name) ? line(name, 'true', '1') : line(name, 'false', '-'))),
  ];
}
