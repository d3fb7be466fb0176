import { MINUTE } from '#shared/time/durations';

/** The answer to Cognito's custom challenge that asks for a link. Any other is a link's token. */
export const SEND_LINK = 'send-link';

export const LINK_MINUTES = 10;
export const LINK_LIFETIME = LINK_MINUTES * MINUTE;
