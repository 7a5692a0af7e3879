/** Text as a POSIX shell reads it back. */
export const word = (text: string): string =>
  /^[\w./:,=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const item = (text: string): string => (/^"|,/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export const flagOf = (option: string): string =>
  `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** The command that does what these options do. */
export function commandLine(command: string, file: string, options: object): string {
  const flags = Object.entries(options).flatMap(([name, value]) =>
    value === undefined
      ? []
      : value === true
        ? [flagOf(name)]
        : [flagOf(name), word(Array.isArray(value) ? value.map(item).join(',') : `${value}`)],
  );
  return ['cistron', command, word(file.replace(/^-/, './-')), ...flags].join(' ');
}
