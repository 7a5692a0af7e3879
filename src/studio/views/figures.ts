import type { Score } from '../../model/score.js';

const UNDEFINED = 'undefined';

/** Thousands apart. `toLocaleString` would first spend 15 ms on loading a locale. */
export const count = (value: number): string => `${value}`.replace(/\B(?=(\d{3})+$)/g, ',');

export const shownR2 = ({ r2 }: Score): string => r2?.toFixed(6).replace(/^-(?=[0.]+$)/, '') ?? UNDEFINED;
export const shownRmse = ({ rmse }: Score): string => rmse?.toPrecision(4) ?? UNDEFINED;

/** Four digits, without the zeros that say nothing. */
export const brief = (value: number): string => `${Number(value.toPrecision(4))}`;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const shownShare = (value: number | null): string => value?.toFixed(4) ?? UNDEFINED;
