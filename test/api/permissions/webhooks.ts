import { randomUUID } from 'node:crypto';
import { addEventWebhook, testEventWebhook } from '#shared/webhooks/contracts';

/** For a client of its own, as each may have only ten. */
async function newWebhook({ portal }) {
  const { clientId } = await portal.addClient(`Listener ${randomUUID()}`);
  return {
    address: portal.environment.WEBHOOK_TEST_ORIGIN,
    clientId,
    types: ['invoice.written_off'],
  };
}

async function storedWebhook(fixture) {
  const { webhookId } = await fixture.portal.admin(addEventWebhook, await newWebhook(fixture));
  return { webhookId };
}

async function storedMessage(fixture) {
  const webhook = await storedWebhook(fixture);
  const { messageId } = await fixture.portal.admin(testEventWebhook, webhook);
  return { ...webhook, messageId };
}

export const rows = {
  listEvents: ['signed-in'],
  listEventWebhooks: ['admin'],
  addEventWebhook: ['admin', newWebhook],
  updateEventWebhook: ['admin', storedWebhook],
  removeEventWebhook: ['admin', storedWebhook],
  listWebhookMessages: ['admin', storedWebhook],
  replayWebhookMessage: ['admin', storedMessage],
  testEventWebhook: ['admin', storedWebhook],
};
