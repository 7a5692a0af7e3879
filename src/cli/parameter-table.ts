import type { Estimate } from '../model/refit/estimates.js';
import { aligned } from './aligned.js';

function certainty({ standardError, interval, atBound, identifiable }: Estimate): string[] {
  if (atBound) return [`at its ${atBound === 'min' ? 'lower' : 'upper'} bound`, ''];
  if (!identifiable) return ['not identifiable: other values fit as well', ''];
  return [
    standardError?.toPrecision(3) ?? 'unknown: too few rows',
    interval?.map((end) => end.toPrecision(5)).join(' to ') ?? '',
  ];
}

export const parameterTable = (parameters: readonly Estimate[]): string[] =>
  aligned(
    [
      ['parameter', 'value', 'standard error', '95% interval'],
      ...parameters.map((each) => [each.name, each.value.toPrecision(8), ...certainty(each)]),
    ],
    1,
  );
