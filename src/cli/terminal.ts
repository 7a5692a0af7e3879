/** Escapes control characters as JSON does, so that a column's name cannot command the terminal. */
export const printable = (line: string): string =>
  line.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function print(stream: NodeJS.WritableStream, lines: readonly string[]): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** A URL that was typed in the wrong place comes back in a message. */
export const withoutPasswords = (text: string): string =>
  text.replace(/(rediss?:\/+)(?:.*@)?([^\s?']*)(?:\?[^\s']*)?/gi, '$1$2');
