import { mail } from '../../infra/local/mail';

/** Every e-mail that the portal sent to an address, oldest first: `{to, subject, text}`. */
export function mailTo(portal, address) {
  return mail.of(portal.host).messages.filter((message) => message.to === address);
}

/** The newest e-mail to an address, with the link, code or temporary password in it. */
export function lastMailTo(portal, address) {
  const message = mailTo(portal, address).at(-1);
  if (!message) throw new Error(`No e-mail was sent to ${address}`);
  return {
    ...message,
    link: /http\S+/.exec(message.text)?.[0],
    code: /the code (\d+)/.exec(message.text)?.[1],
    password: /Temporary password: (\S+)/.exec(message.text)?.[1],
  };
}
