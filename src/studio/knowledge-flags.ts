import { asList, asNumber, asNumbers, asPairs, asRange, asText, type Flags } from '../validation/flags.js';

// These are flags of the command, and fields of the page.

export const SERIES_FLAGS: Flags = {
  time: ['--time <name>', asText, 'a column of dates or numbers; tests and validation use later rows'],
  lags: [
    '--lags <12>',
    asNumbers,
    'with a time, also offer each input up to this many rows earlier, or at those listed',
  ],
  group: ['--group <name>', asText, 'a column of batches, each of which stays on one side of every split'],
};

export const KNOWLEDGE_FLAGS: Flags = {
  template: ['--template <A*exp(-E/T)*f(c)>', asText, 'a form with parameters to fit and holes to search'],
  perGroup: ['--per-group <A>', asList, "the template's parameters that take a value for each group"],
  units: [
    '--units <a=m/s,t=s>',
    asPairs(asText),
    'the unit of each column, or "row" for those under the header',
  ],
  unitConstants: ['--unit-constants <1>', asNumber, 'how many numbers may have units (default: none)'],
  rising: ['--rising <a,b>', asList, 'inputs with which the formula must never fall'],
  falling: ['--falling <a,b>', asList, 'inputs with which it must never rise'],
  convex: ['--convex <a,b>', asList, 'inputs in which it must curve upwards'],
  concave: ['--concave <a,b>', asList, 'inputs in which it must curve downwards'],
  bounds: ['--bounds <0:1>', asRange, 'its least and greatest value; either may be left out'],
  ranges: [
    '--ranges <T=250:400>',
    asPairs(asRange),
    'where these shapes must hold (default: the ranges of the data)',
  ],
  costs: ['--costs <sin=3>', asPairs(asNumber), 'how many nodes a function counts as (default: 1)'],
  forbid: ['--forbid <sin(sin(x))>', asList, 'nestings of functions that may not occur'],
  maxVariables: ['--max-variables <3>', asNumber, 'the most columns that the formula may read'],
};
