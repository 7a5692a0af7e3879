/** Turns a flag's text into an option's value. Text that it cannot read goes on, for the codec to refuse. */
type Reader = (text: string) => unknown;

export const asText: Reader = (text) => text;
export const asDelimiter: Reader = (text) =>
  /^(tab|\\t)$/i.test(text) ? '\t' : text.replace(/^space$/i, ' ');
/** An item with a comma stands in double quotes, as in CSV. */
export const asList: Reader = (text) =>
  Array.from(
    text.matchAll(/(?:^|,)\s*(?:"((?:[^"]|"")*)"\s*(?=,|$)|([^,]*))/g),
    ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain.trim(),
  );
/** A comma inside brackets belongs to a definition such as `f(a,b)=a*b`. */
export const asSymbols: Reader = (text) => {
  let depth = 0;
  const marked = text.replace(/[(),]/g, (mark) => {
    depth += Number(mark === '(') - Number(mark === ')');
    return mark === ',' && depth === 0 ? '\0' : mark;
  });
  return marked.split('\0').map((item) => item.trim());
};
export const asNumber: Reader = (text) => (text.trim() !== '' && Number.isFinite(+text) ? +text : text);
/** `a=2,b=1` is an object, and text without a sign of equality stays text. */
export const asPairs =
  (read: Reader): Reader =>
  (text) =>
    text.includes('=')
      ? Object.fromEntries(
          (asList(text) as string[])
            .map((item) => item.split(/=(?=[^=]*$)/))
            .map(([name, value]) => [name.trim(), value === undefined ? value : read(value.trim())]),
        )
      : text;
/** `0:1`, where an end that is left out is infinite. */
export const asRange: Reader = (text) =>
  text.split(':').map((end, at) => (end.trim() === '' ? (at ? Infinity : -Infinity) : asNumber(end)));
/** One number, or several with commas. */
export const asNumbers: Reader = (text) =>
  text.includes(',')
    ? text
        .split(',')
        .filter((item) => item.trim())
        .map(asNumber)
    : asNumber(text);
/** Operon's seeds have 64 bits, and ours 53. */
export const asSeed: Reader = (text) =>
  /^\d+$/.test(text) ? Number(BigInt.asUintN(53, BigInt(text))) : text;
export const asBoolean: Reader = (text) => (/^(true|false|[01])$/i.test(text) ? /true|1/i.test(text) : text);

/** A command's flags, under the names of the options that they set. */
export type Flags = Readonly<Record<string, readonly [usage: string, read: Reader, help: string]>>;
