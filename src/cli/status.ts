export const OUR_FAULT = 1;
export const BAD_INPUT = 2;
/** As a shell reports them: 128 and the signal's number. */
export const SIGNALLED = { SIGINT: 130, SIGTERM: 143 };
