import { SERIES_FLAGS } from '../studio/knowledge-flags.js';
import { asDelimiter, asList, asNumber, asText, type Flags } from '../validation/flags.js';

/** What settles a file that could be read in two ways. */
export const FILE_FLAGS: Flags = {
  sheet: ['--sheet <name>', asText, "a workbook's sheet, by name or number"],
  header: ['--header <line>', asNumber, 'the line that names the columns, or 0 for none'],
  delimiter: ['--delimiter <mark>', asDelimiter, 'what separates cells: a character, tab or space'],
  decimal: ['--decimal <mark>', asText, 'the decimal mark: . or ,'],
  encoding: ['--encoding <name>', asText, 'the encoding of text, such as windows-1250'],
};

export const CHECKPOINT_FLAGS: Flags = {
  checkpointFile: ['--checkpoint-file <file>', asText, 'where to save the run as it goes, every 2 s'],
  checkpointInterval: ['--checkpoint-interval <n>', asNumber, 'save every n generations instead'],
  resume: ['--resume <file>', asText, 'a checkpoint to go on from, with the same data and settings'],
};

export const TABLE_HELP =
  'a table: CSV or the like, xlsx, Parquet or JSON, gzipped or not; - for standard input';

/** What `fit` and `refit` share: the data, the measure of error, the seed and the saved model. */
export const DATA_FLAGS: Flags = {
  target: ['--target <name>', asText, 'the column to explain (default: the last)'],
  inputs: ['--inputs <a,b>', asList, 'the columns to use (default: all usable ones)'],
  exclude: ['--exclude <a,b>', asList, 'columns not to use'],
  train: ['--train <a:b>', asText, 'training rows, from 0, b excluded (default: all but the test rows)'],
  test: ['--test <a:b>', asText, 'test rows, which the search never sees'],
  testFile: ['--test-file <file>', asText, 'a table of test rows'],
  testFraction: ['--test-fraction <f>', asNumber, 'the share of rows to draw for the test'],
  ...SERIES_FLAGS,
  dateOrder: ['--date-order <order>', asText, 'dmy or mdy, for dates such as 01/02/2024'],
  weights: ['--weights <name>', asText, 'a column of row weights'],
  sigma: ['--sigma <name>', asText, "a column with each row's standard error"],
  loss: ['--loss <name>', asText, 'the error to minimise, such as mae, huber or relative (default: mse)'],
  seed: ['--seed <n>', asNumber, 'under a budget of work, one seed gives one result (default: 1)'],
  out: ['--out <file>', asText, 'where to save the model, as JSON'],
  ...FILE_FLAGS,
};

export const CLUSTER_FLAGS: Flags = {
  cluster: [
    '--redis [url]',
    asText,
    'hand the work to the workers of this server, or of the one in REDIS_URL',
  ],
};

export const PARAM_FLAG: Flags[string] = [
  '--param <k=start:min:max>',
  (text) => [text],
  "a parameter's start and bounds, any of which may be left empty; repeat it for others",
];
