/** Turns a flag's text into an option's value. Text that it cannot read goes on, for the codec to refuse. */
type Reader = (text: string) => unknown;

export const asText: Reader = (text) => text;
export const asList: Reader = (text) => text.split(',').map((item) => item.trim());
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
export const asBoolean: Reader = (text) =>
  /^(true|false|[01])$/.test(text) ? text === 'true' || text === '1' : text;

/** A command's flags, under the names of the options that they set. */
export type Flags = Readonly<Record<string, readonly [usage: string, read: Reader, help: string]>>;
