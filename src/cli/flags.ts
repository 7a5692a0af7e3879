/** Turns a flag's text into an option's value. Text that it cannot read goes on, for the codec to refuse. */
type Reader = (text: string) => unknown;

export const asText: Reader = (text) => text;
export const asList: Reader = (text) => text.split(',').map((item) => item.trim());
export const asNumber: Reader = (text) => (text.trim() !== '' && Number.isFinite(+text) ? +text : text);
export const asBoolean: Reader = (text) => (text === 'true' || text === 'false' ? text === 'true' : text);

/** A command's flags, under the names of the options that they set. */
export type Flags = Readonly<Record<string, readonly [usage: string, read: Reader, help: string]>>;
