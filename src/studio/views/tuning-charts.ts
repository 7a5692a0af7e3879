import * as Plot from '@observablehq/plot';
import type { Axis } from '../../tuning/spot/parameters.js';
import type { TuningStep } from '../../tuning/spot/tune.js';
import { ACCENT, axis, chart, FAINT, label, TEST } from './charts.js';
import { brief } from './figures.js';

/** The surrogate's prediction with some parameters moved from the best setting, each to a place from 0 to 1. */
export type Slice = (...places: number[]) => number;

const STEPS = 20;
const PLACES = Array.from({ length: STEPS + 1 }, (_, at) => at / STEPS);

export const shownValue = (value: unknown): string =>
  typeof value === 'number' ? brief(value) : typeof value === 'string' ? value : JSON.stringify(value);

/** The middle of a level's part of the axis, or a number's own place. */
export const placeOn = ({ levels }: Axis, coordinate: number): number =>
  levels ? (coordinate + 0.5) / levels : coordinate;

function scaleOf(along: Axis): Plot.ScaleOptions {
  const { name, levels, snapped, valueAt } = along;
  const ticks = levels
    ? Array.from({ length: levels }, (_, level) => placeOn(along, level))
    : [0, 0.25, 0.5, 0.75, 1];
  return axis(name, {
    domain: [0, 1],
    nice: false,
    ticks,
    tickFormat: (place: number) => label(shownValue(valueAt(snapped(place)))),
  });
}

/** Every run's value, and the best mean after each step. */
export const pathChart = (document: Document, steps: readonly TuningStep[]): Element =>
  chart(document, 'The search path', {
    x: axis('runs'),
    y: axis('value'),
    marks: [
      Plot.dot(steps[steps.length - 1].runs, { x: (_, at) => at + 1, y: 'value', fill: FAINT }),
      Plot.line(steps, {
        x: ({ runs }) => runs.length,
        y: ({ best }) => best.mean,
        curve: 'step-after',
        stroke: ACCENT,
        strokeWidth: 2,
      }),
    ],
  });

export const sensitivityChart = (document: Document, along: Axis, slice: Slice, best: number): Element =>
  chart(document, 'Sensitivity', {
    x: scaleOf(along),
    y: axis('predicted value'),
    marks: [
      Plot.line(PLACES, {
        x: (place) => place,
        y: (place) => slice(place),
        curve: along.levels ? 'step' : 'linear',
        stroke: ACCENT,
        strokeWidth: 2,
      }),
      Plot.dot([[best, slice(best)]], { fill: TEST, r: 4 }),
    ],
  });

/** Darker is lower. The dots are the settings that were run. */
export const contourChart = (
  document: Document,
  [x, y]: readonly Axis[],
  slice: Slice,
  tried: readonly number[][],
): Element =>
  chart(document, 'Contours', {
    height: 320,
    x: scaleOf(x),
    y: scaleOf(y),
    color: { scheme: 'blues', reverse: true },
    marks: [
      Plot.contour({
        fill: (across: number, up: number) => slice(across, up),
        x1: 0,
        x2: 1,
        y1: 0,
        y2: 1,
        pixelSize: 8,
        thresholds: 12,
      }),
      Plot.dot(tried, { fill: TEST, r: 2.5 }),
    ],
  });

/** A wire frame, seen from above the corner where both parameters are least. */
export function surfaceChart(document: Document, [x, y]: readonly Axis[], slice: Slice): Element {
  const heights = PLACES.map((across) => PLACES.map((up) => slice(across, up)));
  const [low, high] = [Math.min(...heights.flat()), Math.max(...heights.flat())];
  const seen = (across: number, up: number, height = low) => [
    across - up,
    0.35 * (across + up) + (height - low) / (high - low || 1),
  ];
  const wires = PLACES.flatMap((one, row) => [
    PLACES.map((other, column) => seen(one, other, heights[row][column])),
    PLACES.map((other, column) => seen(other, one, heights[column][row])),
  ]);
  const caption = (text: string, place: number[], options: Plot.TextOptions) =>
    Plot.text([place], { text: () => text, ...options });
  return chart(document, 'Surface', {
    ...{ height: 320, grid: false, x: { axis: null }, y: { axis: null } },
    marks: [
      Plot.line([seen(0, 1, high), seen(0, 1), seen(0, 0), seen(1, 0)], { stroke: FAINT }),
      wires.map((wire) => Plot.line(wire, { stroke: ACCENT, strokeOpacity: 0.5, strokeWidth: 0.7 })),
      caption(`${label(x.name)} ↗`, seen(0.5, 0), { dy: 18, textAnchor: 'start' }),
      caption(`↖ ${label(y.name)}`, seen(0, 0.5), { dy: 18, textAnchor: 'end' }),
      [low, high].map((height) => caption(brief(height), seen(0, 1, height), { dx: -4, textAnchor: 'end' })),
    ],
  });
}
