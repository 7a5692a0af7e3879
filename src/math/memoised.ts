/** A function of an immutable object, computed once for each object and forgotten with it. */
export function memoised<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  // A hot loop asks for one key again and again. It is let go when the loop ends, so nothing is pinned.
  let last: { key: Key; value: Value } | undefined;
  const forget = () => {
    last = undefined;
  };
  return (key) => {
    if (last?.key === key) return last.value;
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    if (!last) {
      queueMicrotask(forget);
      last = { key, value };
    }
    return value;
  };
}
