/** The first of the items whose value is least. */
export const lowest = <T>(items: readonly T[], value: (item: T) => number): T =>
  items.map((item) => ({ item, value: value(item) })).reduce((a, b) => (b.value < a.value ? b : a)).item;
