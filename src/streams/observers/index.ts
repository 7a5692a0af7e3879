export {
  distributionOf,
  fitnessDistribution,
  lengthDistribution,
  type TraitDistribution,
} from './distribution.js';
export { type Diversity, diversity, diversityBy } from './diversity.js';
export { hallOfFame } from './hall-of-fame.js';
export { type History, history } from './history.js';
export { operatorSuccess, type Success } from './operator-success.js';
export { stopWhen } from './stop-when.js';
export { totalMeasurements } from './total-measurements.js';
