/** The kind of the job that works through usage rounds, and the name of its schedule. */
export const USAGE_JOB = 'usage-round';

export const USAGE_TICK_MINUTES = 5;
