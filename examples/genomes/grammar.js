// A grammar says what a calibration curve may look like: a polynomial in the reading or its logarithm.
import { fit } from 'cistron';

const grammar = `
<curve> ::= <term> | <curve> + <constant> * <term>
<term>  ::= <base> | <base>^<power>
<base>  ::= ohms | log(ohms)
<power> ::= 2 | 3 | 4
`;
const ohms = Array.from({ length: 40 }, (_, at) => 500 * 1.15 ** at);
const coldness = ohms.map((value) => 1.1e-3 + 2.4e-4 * Math.log(value) + 9e-8 * Math.log(value) ** 3);

const { formula } = await fit({ ohms, coldness }, { grammar, generations: 10 });
console.log(`coldness = ${formula}`);
