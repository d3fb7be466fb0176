/** As in "Jan 13, 2027". */
export const utcDay = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' })
  .format;
