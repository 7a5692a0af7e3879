import { fit } from 'cistron';
import { NO_DATA, publicTable, records } from '../data.js';

export const title =
  'ten historical laws, each beside the shortest member of the front that fits as well. Read them to judge the form';
export const obstacle = NO_DATA;

export async function* measure(scale) {
  for (const { name, law, law_r2 } of records('laws', 'index.csv')) {
    const { front } = await fit(publicTable('laws', name), { timeLimit: 10 * scale });
    const match = front.find(({ train }) => train.r2 >= law_r2 - Math.max(0.02 * (1 - law_r2), 1e-6));
    yield `${name.padEnd(14)}${law}\n${''.padEnd(16)}${match?.formula ?? 'none'}`;
  }
}
