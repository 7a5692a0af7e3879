import { InputError } from './input-error.js';

/** A fault in one field. Its parts stay apart, so that the command line can name its flag instead. */
export class FieldError extends InputError {
  constructor(
    subject: string,
    readonly field: string,
    /** The rest of the sentence that the field's name begins. */
    readonly complaint: string,
  ) {
    super(`In ${subject}, "${field}" ${complaint}`);
  }
}
