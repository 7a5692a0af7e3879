import type { Label } from '../../data/labels.js';
import { type Input, type Language, levelsOf } from './language.js';
import { floatLiteral } from './literals.js';

/** C's own `fmin`, `fmax` and `pow` can turn NaN into a number. */
const FUNCTIONS = {
  minimum: 'isnan(a) || isnan(b) ? NAN : fmin(a, b)',
  maximum: 'isnan(a) || isnan(b) ? NAN : fmax(a, b)',
  power: 'fabs(a) == 1.0 && !isfinite(b) ? NAN : pow(a, b)',
};

const definitionsFor = (formula: string): string =>
  Object.entries(FUNCTIONS)
    .filter(([name]) => formula.includes(`${name}(`))
    .map(([name, body]) => `static double ${name}(double a, double b) { return ${body}; }\n\n`)
    .join('');

const likeliest = (labels: readonly Label[]): string => `/* predict gives a place among these. */
const char *const predict_classes[] = {${labels.map((label) => quoted(`${label}`)).join(', ')}};

static double likeliest(size_t count, const double p[]) {
  size_t best = 0;
  for (size_t i = 0; i < count; i++) {
    if (isnan(p[i])) return NAN;
    if (p[i] > p[best]) best = i;
  }
  return (double)best;
}

`;

const octal = (character: string): string =>
  Array.from(new TextEncoder().encode(character), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(
    '',
  );

/** UTF-8 in any compiler. A question mark could begin a trigraph. */
const quoted = (text: string): string => `"${text.replace(/[^ -~]|["\\?]/gu, octal)}"`;

function levelLookUp(inputs: readonly Input[]): string {
  const tests = inputs.flatMap(
    (input) =>
      levelsOf(input)?.map(
        (level, at) => `  if (input == ${input.place} && !strcmp(text, ${quoted(level)})) return ${at};\n`,
      ) ?? [],
  );
  if (tests.length === 0) return '';
  return `/* The value of x[input] for a column of text. A level that the fit never saw is NAN. */
double predict_level(size_t input, const char *text) {
${tests.join('')}  return NAN;
}

`;
}

/** C99 that defines `double predict(const double x[])`. */
export const c: Language = {
  comment: '//',
  infinity: 'HUGE_VAL',
  notANumber: '(double)NAN',
  pi: String(Math.PI),
  digits: floatLiteral,
  variable: ({ place }) => `x[${place}]`,
  indicator: (input, level) => `(double)(x[${input.place}] == ${levelsOf(input)?.indexOf(level)})`,
  call: (name, args) => `${name}(${args})`,
  choice: (scores) => `likeliest(${scores.length}, (const double[]){${scores.join(', ')}})`,
  step: (index, count, formula) =>
    `${index === 0 ? `  double s[${count}];\n` : ''}  s[${index}] = ${formula};\n`,
  document: (formula, inputs, target, steps = '', labels) => `#include <math.h>
#include <string.h>

const char *const predict_target = ${quoted(target)};
const char *const predict_inputs[] = {${[...inputs.map(({ name }) => quoted(name)), 'NULL'].join(', ')}};

${definitionsFor(steps + formula)}${labels ? likeliest(labels) : ''}${levelLookUp(inputs)}/* x holds a value for each of predict_inputs, in that order. A missing one is NAN, and gives NAN. */
double predict(const double x[]) {
  for (size_t i = 0; predict_inputs[i]; i++)
    if (isnan(x[i])) return NAN;
${steps}  return ${formula};
}`,
};
