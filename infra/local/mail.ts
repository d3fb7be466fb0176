import { defineService } from './service';

interface Mail {
  to: string;
  subject: string;
  text: string;
}

/** Nothing is sent from the local host: e-mail is shown in the terminal. */
export const mail = defineService({}, (host) => {
  const mailbox = {
    http: {},
    /** Off during start-up, whose invitations are replaced by set passwords at once. */
    isPrinting: false,
    deliver({ to, subject, text }: Mail): void {
      if (mailbox.isPrinting) host.print(`E-mail to ${to}: ${subject}\n${text}`);
    },
  };
  return mailbox;
});
