/** Rows of cells as lines. The first `words` columns are set left, and the others right. */
export function aligned(rows: readonly (readonly string[])[], words = 0): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const padded = (cell: string, column: number) =>
    column < words ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((cells) => cells.map(padded).join('  ').trimEnd());
}
