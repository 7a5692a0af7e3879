import * as Plot from '@observablehq/plot';
import type { Importance } from '../../model/influence.js';
import type { Curve, Point } from '../../model/portrait.js';
import type { Member } from '../account.js';
import type { Moment } from '../history.js';

export const [ACCENT, TEST, FAINT] = ['var(--accent)', 'var(--test)', 'var(--faint)'];
/** An exact fit is drawn this far below the worst, and not at minus infinity. */
const DEEPEST = 1e-12;
const LONGEST_LABEL = 30;

const tick = (value: number): string =>
  value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-3)
    ? Number(value.toPrecision(10)).toExponential()
    : `${Number(value.toPrecision(10))}`;
export const label = (name: string): string =>
  name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
export const axis = (name: string | null, more: Plot.ScaleOptions = {}): Plot.ScaleOptions => ({
  ...{ label: name && label(name), labelArrow: 'none', tickFormat: tick, ticks: 5, nice: true },
  ...more,
});

export const chart = (document: Document, description: string, options: Plot.PlotOptions): Element =>
  Plot.plot({
    ...{
      document,
      ariaLabel: description,
      width: 400,
      height: 250,
    },
    ...{ marginLeft: 56, marginBottom: 40, marginTop: 26, marginRight: 18, grid: true },
    ...options,
  });

/** Errors on a scale of ratios if they span more than a decade. */
function errorScale(errors: readonly number[]) {
  const floor = DEEPEST * Math.max(...errors.filter(Number.isFinite)) || 1;
  const shown = (error: number | null) => Math.max(error ?? Number.NaN, floor);
  const decades = errors.filter(Number.isFinite).map((error) => Math.log10(shown(error)));
  const [low, high] = [Math.floor(Math.min(...decades)), Math.ceil(Math.max(...decades))];
  const step = Math.ceil((high - low) / 5);
  const ticks = Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, at) =>
    Number(`1e${high - at * step}`),
  );
  const isWide = Math.max(...decades) - Math.min(...decades) > 1;
  return {
    shown,
    y: axis(
      'training RMSE',
      isWide ? { type: 'log', ticks, domain: [10 ** low, 10 ** high], nice: false } : {},
    ),
  };
}

/** Its circles of the class `members` come in the order of the front. */
export function frontChart(document: Document, front: readonly Member[], chosen?: string): Element {
  const { shown, y } = errorScale(front.map(({ train }) => train.rmse ?? Number.NaN));
  const place = { x: 'size', y: ({ train }: Member) => shown(train.rmse) };
  return chart(document, 'Error against size', {
    x: axis('size', { domain: [0, Math.max(5, ...front.map(({ size }) => size))] }),
    y,
    marks: [
      Plot.line(front, { ...place, curve: 'step-after', stroke: FAINT }),
      Plot.dot(
        front.filter(({ formula }) => formula === chosen),
        { ...place, r: 8, stroke: ACCENT },
      ),
      Plot.dot(front, {
        ...place,
        r: 4,
        fill: ACCENT,
        stroke: 'transparent',
        strokeWidth: 8,
        className: 'members',
      }),
    ],
  });
}

export function historyChart(document: Document, history: readonly Moment[]): Element {
  const { shown, y } = errorScale(history.map(({ rmse }) => rmse));
  const place = { x: 'seconds', y: ({ rmse }: Moment) => shown(rmse) };
  return chart(document, 'Error over time', {
    x: axis('seconds', { zero: true }),
    y,
    marks: [
      Plot.line(history, { ...place, curve: 'step-after', stroke: ACCENT, strokeWidth: 2 }),
      Plot.dot(history.slice(-1), { ...place, fill: ACCENT }),
    ],
  });
}

const cloud = (points: readonly Point[], x: Plot.ChannelValue, y: Plot.ChannelValue) =>
  (['train', 'test'] as const).map((part) =>
    Plot.dot(
      points.filter((point) => point.part === part),
      {
        ...{ x, y, r: points.length > 200 ? 2 : 3, fillOpacity: 0.6 },
        fill: part === 'test' ? TEST : ACCENT,
      },
    ),
  );

export function agreementChart(document: Document, points: readonly Point[]): Element {
  const observed = points.map((point) => point.observed);
  const ends = [Math.min(...observed), Math.max(...observed)];
  return chart(document, 'Predicted against observed', {
    x: axis('observed'),
    y: axis('predicted'),
    marks: [
      Plot.line(
        ends.map((end) => [end, end]),
        { stroke: FAINT },
      ),
      cloud(points, 'observed', 'predicted'),
    ],
  });
}

export const residualChart = (document: Document, points: readonly Point[]): Element =>
  chart(document, 'Residuals', {
    x: axis('predicted'),
    y: axis('observed − predicted'),
    marks: [
      Plot.ruleY([0], { stroke: FAINT }),
      cloud(points, 'predicted', (point: Point) => point.observed - point.predicted),
    ],
  });

export function curveChart(document: Document, { name, isSwitch, points }: Curve, target: string): Element {
  const band = { x: 'value', y1: 'lower', y2: 'upper' };
  const line = { x: 'value', y: 'prediction' };
  const bounded = points.filter(({ lower }) => Number.isFinite(lower));
  return chart(document, "An input's curve", {
    height: 220,
    x: isSwitch
      ? axis(name, { domain: [-0.5, 1.5], ticks: [0, 1], nice: false })
      : axis(name, { nice: false }),
    y: axis(target),
    marks: isSwitch
      ? [
          Plot.ruleX(bounded, { ...band, stroke: ACCENT, strokeOpacity: 0.25, strokeWidth: 14 }),
          Plot.dot(points, { ...line, fill: ACCENT, r: 4 }),
        ]
      : [
          Plot.areaY(bounded, { ...band, fill: ACCENT, fillOpacity: 0.18 }),
          Plot.line(points, { ...line, stroke: ACCENT, strokeWidth: 2 }),
        ],
  });
}

export function importanceChart(document: Document, importance: readonly Importance[]): Element {
  const bar = { x: 'importance', y: (_: Importance, at: number) => at };
  const names = importance.map(({ name }) => label(name));
  return chart(document, 'Importance', {
    height: 70 + 30 * importance.length,
    marginTop: 20,
    marginLeft: Math.min(18 + 7 * Math.max(...names.map(({ length }) => length)), 210),
    marginRight: 40,
    x: axis('importance', {
      domain: [0, Math.max(1, importance[0].importance)],
      tickFormat: '.0%',
      nice: false,
    }),
    y: { label: null, tickFormat: (at: number) => names[at], tickSize: 0, grid: false },
    marks: [
      Plot.barX(importance, { ...bar, fill: ACCENT, inset: 2 }),
      Plot.text(importance, {
        ...bar,
        text: (one: Importance) => `${Math.round(100 * one.importance)}%`,
        textAnchor: 'start',
        dx: 6,
      }),
    ],
  });
}
