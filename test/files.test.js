import { gzipSync } from 'node:zlib';
import { InputError, parseCsv, readTable } from 'cistron';
import * as fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';

const columnsOf = (frame) => Object.fromEntries(frame.names.map((name) => [name, [...frame.numbers(name)]]));
const read = async (bytes, options) => columnsOf(await readTable(Buffer.from(bytes), options));

const TABLE = { x: [1.5, -2, 1200.25], 'T (°C)': [10, 20.5, 30] };
const CLEAN = 'x,T (°C)\n1.5,10\n-2,20.5\n1200.25,30\n';
const BODY = CLEAN.slice(CLEAN.indexOf('\n') + 1);
const ROWS = TABLE.x.map((x, row) => ({ x, 'T (°C)': TABLE['T (°C)'][row] }));
const SHEET = [['Trial 4'], [], Object.keys(TABLE), ...ROWS.map(Object.values)];
const workbook = (...sheets) => writeWorkbook(sheets).toBuffer();

describe('one table, however it was saved', () => {
  test.each([
    ['semicolons', CLEAN.replaceAll(',', ';')],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['bars', CLEAN.replaceAll(',', ' | ')],
    ['spaces', ' x   "T (°C)"\n 1.5 \t10\n-2   20.5  \n1200.25 30\n'],
    ['decimal commas', 'x;T (°C)\n1,5;10\n-2;20,5\n1.200,25;30\n'],
    ['quoted decimal commas', 'x,T (°C)\n"1,5",10\n-2,"20,5"\n"1\u202f200,25",30\n'],
    ['thousands', CLEAN.replace('1200.25', '"1,200.25"')],
    ['dressed numbers', 'x,T (°C)\n150%,$10.00\n−2,2.05D+01\n1’200.25,+30\n'],
    ['a minus behind, and wide digits', CLEAN.replace('-2', '2-').replace('10', '１０')],
    ['accounting', CLEAN.replace('-2', '(2)')],
    ['mixed line ends, and none at the end', 'x,T (°C)\r\n1.5,10\r-2,20.5\n1200.25,30'],
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['UTF-16, big end first', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
    ['Windows text', Buffer.from(CLEAN, 'latin1')],
    ['a title', `Trial 4, by the lab\nSamples,3\n\n${CLEAN}`],
    ['a padded title', `Trial 4,\n,\n${CLEAN}`],
    ["Excel's hint", `sep=;\n${CLEAN.replaceAll(',', ';')}`],
    ['comments', `# a, b\n${CLEAN.replace('-2', '# 7,7\n-2')}# end\n`],
    ["NumPy's header", `# ${CLEAN}`],
    ['units', `x,T (°C)\nm/s,[K]\n${BODY}`],
    ['no units', `x,T (°C)\n-,-\n${BODY}`],
    ['empty rows and columns', ',x,,T (°C),\n,1.5,,10,\n,,,,\n\n,-2,,20.5,\n,1200.25,,30,\n,,,,\n'],
    ['trailing separators', `x,T (°C)\n${BODY.replaceAll('\n', ',\n')}`],
    ['padding', CLEAN.replaceAll(',', '  ,  ')],
    ['a repeated header', CLEAN.replace('-2', 'x,T (°C)\n-2')],
    ['a footer', `${CLEAN}Total,60.5\n\nSource: the lab\n`],
    ['summaries', `${CLEAN}Mean,20\nSD,9\nMax,30\n`],
    ['units in words', `x,T (°C)\nknots,degC\n${BODY}`],
    ['JSON from pandas', JSON.stringify({ x: { ...TABLE.x }, 'T (°C)': { ...TABLE['T (°C)'] } })],
    ['gzip', gzipSync(CLEAN)],
    ['JSON rows', JSON.stringify(ROWS, null, 2)],
    ['JSON columns', JSON.stringify(TABLE)],
    ['JSON Lines', gzipSync(ROWS.map((row) => JSON.stringify(row)).join('\r\n'))],
    [
      'Parquet',
      parquetWriteBuffer({
        columnData: Object.entries(TABLE).map(([name, data]) => ({ name, data, type: 'DOUBLE' })),
        rowGroupSize: 2,
      }),
    ],
  ])('%s', async (_, bytes) => {
    expect(await read(bytes)).toEqual(TABLE);
  });

  test('xlsx, with a choice of sheet', async () => {
    const notes = { sheet: 'Notes', data: [['Read me']] };
    expect(await read(await workbook(notes, { sheet: 'Data', data: SHEET }))).toEqual(TABLE);
    const two = await workbook({ sheet: 'Old', data: [['a'], [1]] }, { sheet: 'New', data: SHEET });
    await expect(read(two)).rejects.toThrow('"sheet" must name one of the sheets of the file: "Old", "New".');
    for (const sheet of ['new', 2]) expect(await read(two, { sheet })).toEqual(TABLE);
  });

  test('a Blob, and a stream in pieces of any size', async () => {
    async function* byteByByte() {
      for (const byte of Buffer.from(CLEAN)) yield Uint8Array.of(byte);
    }
    for (const bytes of [new Blob([CLEAN]), byteByByte()])
      expect(columnsOf(await readTable(bytes))).toEqual(TABLE);
  });

  test('many pieces lose no row, and a late cell settles the decimal mark of early ones', () => {
    const text = `x;y\r\n${'1,250;"2"\r\n'.repeat(60_000)}0,5;3`;
    const x = parseCsv(text).numbers('x');
    expect([x.length, x[0], x.at(-2), x.at(-1)]).toEqual([60_001, 1.25, 1.25, 0.5]);
  });
});

describe('names', () => {
  test.each([
    ['no header', '1,2\n3,4\n', { x1: [1, 3], x2: [2, 4] }],
    ['a title and no header', 'Trial\n1,2\n3,4\n', { x1: [1, 3], x2: [2, 4] }],
    ['numbers among the names', '400,410,y\n1,2,3\n4,5,6\n', { 400: [1, 4], 410: [2, 5], y: [3, 6] }],
    ["an array's from pandas", '0,1\n0.5,2.5\n3.5,4.5\n', { 0: [0.5, 3.5], 1: [2.5, 4.5] }],
    ['repeated', 'x,x,y\n1,2,3\n', { x_1: [1], x_2: [2], y: [3] }],
    ['an index from pandas', ',x\n0,5\n1,6\n', { '(column 1)': [0, 1], x: [5, 6] }],
    ['an index from R', '"x" "y"\n"1" 5 7\n"2" 6 8\n', { '(column 1)': [1, 2], x: [5, 6], y: [7, 8] }],
    ['above a row of statuses', 'x,y\nBad,Bad\n1,2\n', { x: [Number.NaN, 1], y: [Number.NaN, 2] }],
    [
      "above a logger's lines",
      'a,b,c,d\nTS,Deg C,%,W/m^2\n,Avg,Smp,Avg\n1,2,3,4\n',
      { a: [1], b: [2], c: [3], d: [4] },
    ],
    ['that look like units', 'm,g\n1,2\n', { m: [1], g: [2] }],
    ['one column with a gap', 'x\n1\n\n3\n\n', { x: [1, Number.NaN, 3] }],
    [
      'a first row of gaps',
      'x,y\nBad,NA\n1,2\nBad,4\n5,6\n',
      { x: [Number.NaN, 1, Number.NaN, 5], y: [Number.NaN, 2, 4, 6] },
    ],
  ])('%s', (_, text, expected) => {
    expect(columnsOf(parseCsv(text))).toEqual(expected);
  });

  test('JSON keeps the order of names that are numbers', async () => {
    expect((await readTable(Buffer.from('[{"a":1,"b":3,"2020":2}]'))).names).toEqual(['a', 'b', '2020']);
  });

  test('a title that could be the header gets a note', () => {
    expect(parseCsv('x,y\nfathoms,stone\n1,2\n').remarks.notes.join()).toContain('set "header" to 1');
  });

  test('levels keep their spelling', () => {
    expect(
      parseCsv(`c\n${'01\n02\nX\n'.repeat(3)}`)
        .column('c')
        .levels(),
    ).toEqual(['01', '02', 'X']);
  });

  test('`everyRow` keeps the rows that have no value', async () => {
    const frame = await readTable(Buffer.from('name,a\nAnn,1\n,\nBob,2\nDi,\n,\n'), { everyRow: true });
    expect([...frame.numbers('a')]).toEqual([1, Number.NaN, 2, Number.NaN]);
  });

  test('units are kept', () => {
    expect([...parseCsv('v,t\n[m/s],s\n1,2\n').remarks.units.values()]).toEqual(['m/s', 's']);
  });

  test('options settle what the file leaves open', async () => {
    expect(await read('400,410\n1,2\n', { header: 1 })).toEqual({ 400: [1], 410: [2] });
    expect(await read('x\n1,5\n', { delimiter: ';' })).toEqual({ x: [1.5] });
    expect(await read('x;y\n1,234;2\n', { decimal: '.' })).toEqual({ x: [1234], y: [2] });
    expect(await read([0xe8, 10, 49], { encoding: 'windows-1250' })).toEqual({ č: [1] });
  });
});

test.each([
  ['', 'There is nothing in a.csv.'],
  ['x,y\n1,2\n3\n4,5\n', 'Line 3 of a.csv has 1 cell, but the header has 2.'],
  ['x,y\n1,5,2,5\n3,5,4,5\n', 'Line 2 of a.csv has 4 cells'],
  ['x,y\n1,2\n"3,4\n5,6\n', 'Line 3 of a.csv has an unmatched quote.'],
  ['"x\n(m)",y\n\n1,2\n3,<0.1\n', 'Line 5 of a.csv, column "y": "<0.1" is not a number'],
  [
    'x;y\n1,234;2\n',
    '"decimal" must say "." or ",". Line 2 of a.csv, column "x": "1,234" may mean 1.234 or 1234.',
  ],
  ['x\ty\n1\t900\n2\t1.050\n', 'may mean 1.05 or 1050'],
  ['n,x,y\n"big,1,2\nb,3,4\npipe 5",5,6\n', 'Line 2 of a.csv has an unmatched quote.'],
  ['x;y\n1.234;2\n', 'may mean 1.234 or 1234'],
  ['x;y\n1.5;2\n1,5;3\n', 'Line 3 of a.csv, column "x": "1,5"'],
  ['{"x":1}\n{"x":2}\n{"x"\n', 'Line 3 of a.csv is not valid JSON'],
  [Buffer.of(0, 1, 2, 3, 0, 0, 7), 'it is not text'],
  [gzipSync(CLEAN).subarray(0, 30), 'it is damaged'],
  ['PK\x03\x04…', 'it is damaged'],
  [Buffer.from(`x,y\n${'1,a\n'.repeat(70_000)}1,é\n`, 'latin1'), '"encoding" must name'],
  [`${'x,'.repeat(60_000)}\n`, 'the limit is 50000 columns'],
  [gzipSync(Buffer.alloc(2e7, 'x')), 'characters'],
])('refusal %#', async (bytes, message) => {
  const error = await read(bytes, { source: 'a.csv' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('any text gives a table or a clear error', async () => {
  const pieces = fc.constantFrom(...'1 2,5 x y " , ; \t \n \n \r # NA . - true 1/2/2024'.split(' '), ' ', '');
  await fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40, size: 'max' }), (parts) => {
      try {
        const frame = parseCsv(parts.join(''));
        for (const column of Object.values(columnsOf(frame))) expect(column).toHaveLength(frame.rows);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { numRuns: 2000 },
  );
});
