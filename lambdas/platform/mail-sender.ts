import { optionalSetting } from './settings';

/** For the API, which sends no e-mail itself: whether the functions that do have a sender. */
export const hasMailSender = () => optionalSetting('HAS_MAIL_SENDER') !== null;
