import { perform } from './runs/perform.js';
import { call, trial } from './runs/tasks.js';

perform({ trial, call });
