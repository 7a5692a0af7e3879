// Writes docs/api.md from the built declarations. With --check it only fails if that page is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync } from 'rolldown/utils';

const PAGE = 'docs/api.md';

const namesDeclaredBy = ({ id, declarations }, source) =>
  id
    ? [id.name]
    : declarations.flatMap(
        (each) => each.id.name ?? source.slice(each.id.start, each.id.end).split(':')[0].match(/\w+/g),
      );

/** The text of each exported declaration with its comment, by name. */
function declarationsIn(file) {
  const source = readFileSync(file, 'utf8');
  const { program, comments } = parseSync(file, source);
  return new Map(
    program.body.flatMap(({ type, start, end, declaration, source: from, specifiers }) => {
      if (type === 'ExportNamedDeclaration' && declaration) {
        const comment = comments.find(
          (each) => each.end <= start && source.slice(each.end, start).trim() === '',
        );
        const code = source
          .slice(start, end)
          .replace(/^export (declare )?/, '')
          .replace(/import\("[^"]*"\)\./g, '');
        return namesDeclaredBy(declaration, source).map((name) => [
          name,
          (comment ? source.slice(comment.start, start) : '') + code,
        ]);
      }
      if (!type.startsWith('Export') || !from) return [];
      const path = from.value.startsWith('#')
        ? manifest.imports[from.value].node
        : posix.join(posix.dirname(file), from.value);
      const all = declarationsIn(path.replace(/js$/, 'd.ts'));
      return specifiers?.map(({ local, exported }) => [exported.name, all.get(local.name)]) ?? [...all];
    }),
  );
}

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const sections = Object.entries(manifest.exports).flatMap(([entry, { types }]) => {
  if (!types) return [];
  const byText = Map.groupBy(
    [...declarationsIn(types)].sort(([a], [b]) => a.localeCompare(b, 'en')),
    ([, text]) => text,
  );
  const entries = Array.from(
    byText,
    ([text, names]) => `### ${names.map(([name]) => name).join(', ')}\n\n\`\`\`ts\n${text}\n\`\`\`\n`,
  );
  return [`## ${posix.join(manifest.name, entry)}\n`, ...entries];
});
const page = [
  '# API reference\n',
  '`npm run docs` writes this page from the declarations. The options of `fit` are in [Fitting a table](fit.md#options).\n',
  ...sections,
].join('\n');

if (!process.argv.includes('--check')) writeFileSync(PAGE, page);
else if (readFileSync(PAGE, 'utf8') !== page) throw new Error(`${PAGE} is out of date. Run npm run docs.`);
