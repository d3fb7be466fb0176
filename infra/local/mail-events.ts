export interface SentMessage {
  messageId: string;
  to: string[];
  tags: Record<string, string[]>;
}

/** As at SES's mailbox simulator, the part before the `@` decides: `bounce` or `complaint`. */
function fateOf(address: string): string | undefined {
  return /^(bounce|complaint)[+@]/.exec(address)?.[1];
}

export const bounces = (address: string) => fateOf(address) === 'bounce';

/** The events that SES publishes about a message, with EventBridge's name for each. */
export function eventsAbout({ messageId, to, tags }: SentMessage) {
  const mail = { messageId, destination: to, tags };
  const event = (type: string, eventType: string, more: object) => ({
    type,
    detail: { eventType, mail, ...more },
  });
  const about = (emailAddress: string) => {
    if (bounces(emailAddress)) {
      const diagnosticCode = 'smtp; 550 5.1.1 user unknown';
      const bouncedRecipients = [{ emailAddress, action: 'failed', diagnosticCode }];
      const bounce = { bounceType: 'Permanent', bounceSubType: 'General', bouncedRecipients };
      return [event('Email Bounced', 'Bounce', { bounce })];
    }
    const delivery = { recipients: [emailAddress] };
    const delivered = event('Email Delivered', 'Delivery', { delivery });
    if (fateOf(emailAddress) !== 'complaint') return [delivered];
    const complaint = { complainedRecipients: [{ emailAddress }] };
    return [delivered, event('Email Complaint Received', 'Complaint', { complaint })];
  };
  return [event('Email Sent', 'Send', { send: {} }), ...to.flatMap(about)];
}
