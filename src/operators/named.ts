/** Gives an operator the name that offspring record in their origin. Unlike a declared name, it survives minifying. */
export const named = <Operator extends (...args: never[]) => unknown>(
  name: string,
  operator: Operator,
): Operator => Object.defineProperty(operator, 'name', { value: name });
