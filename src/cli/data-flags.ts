import { asList, asNumber, asText, type Flags } from './flags.js';

/** What `fit` and `refit` share: the data, the measure of error, the seed and the saved model. */
export const DATA_FLAGS: Flags = {
  target: ['--target <name>', asText, 'the column to explain (default: the last)'],
  inputs: ['--inputs <a,b>', asList, 'the columns to use (default: all others)'],
  exclude: ['--exclude <a,b>', asList, 'columns not to use'],
  train: ['--train <a:b>', asText, 'training rows, from 0, b excluded (default: all but the test rows)'],
  test: ['--test <a:b>', asText, 'test rows, which the search never sees'],
  testFile: ['--test-file <file>', asText, 'a CSV file of test rows'],
  testFraction: ['--test-fraction <f>', asNumber, 'the share of rows to draw for the test'],
  weights: ['--weights <name>', asText, 'a column of row weights'],
  sigma: ['--sigma <name>', asText, "a column with each row's standard error"],
  loss: ['--loss <name>', asText, 'the error to minimise, such as mae, huber or relative (default: mse)'],
  seed: ['--seed <n>', asNumber, 'under a budget of work, one seed gives one result (default: 1)'],
  out: ['--out <file>', asText, 'where to save the model, as JSON'],
};
