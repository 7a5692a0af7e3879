import { expose, transferHandlers } from 'comlink';
import { FieldError } from '../../validation/field-error.js';
import { flagOf } from '../views/command-line.js';
import { Lab } from './lab.js';

const throwing = transferHandlers.get('throw');
// The page shows an error in the words of the command line.
if (throwing) {
  transferHandlers.set('throw', {
    ...throwing,
    serialize(thrown) {
      const { value } = thrown as { value: unknown };
      return throwing.serialize({
        value: value instanceof FieldError ? new Error(`${flagOf(value.field)} ${value.complaint}`) : value,
      });
    },
  });
}

expose(new Lab());
postMessage('ready');
