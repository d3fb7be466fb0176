import { createApiKey, revokeApiKey } from '#shared/api-keys/contracts';
import { listLines } from '#shared/fleet/contracts';
import { recordPayment } from '#shared/payments/contracts';
import { paymentOf } from '../../support/receivables';
import { allowedEffects, auditRows, isAcknowledged, isRefused } from '../calls';

/**
 * Keys are made, used and revoked at once. The organisation's record payments, and a client's list
 * its lines. Those topics check what the calls did.
 */
export class Keys {
  /** Each acts as a user, and has a `secret`. */
  #keys = [];
  #violations = [];
  #acknowledged = 0;

  constructor(workload) {
    this.workload = workload;
  }

  #termsOf(name, isClients) {
    const clientId = isClients ? this.workload.ownClient.clientId : null;
    return { name, clientId, scopes: isClients ? ['read'] : ['read', 'billing'] };
  }

  #keep({ keyId, secret, name, clientId }) {
    this.#keys.push({
      keyId,
      secret,
      email: `The key ${name}`,
      role: clientId ? 'client' : 'admin',
    });
  }

  async prepare() {
    for (const isClients of [true, false]) {
      const terms = this.#termsOf(`First ${isClients}`, isClients);
      this.#keep(await this.workload.portal.admin(createApiKey, terms));
    }
  }

  #revocations({ keyId }) {
    return this.workload.callsOf(revokeApiKey).filter(({ input }) => input.keyId === keyId);
  }

  async #use(call, key, operation, input = {}) {
    const wasRevoked = this.#revocations(key).some(isAcknowledged);
    const { status } = await call.as(key)(operation, input);
    if (isAcknowledged({ status })) this.#acknowledged++;
    const isBeyondScope = key.role === 'client' && operation === recordPayment;
    const isWrong =
      wasRevoked || isBeyondScope
        ? isAcknowledged({ status })
        : [401, 403].includes(status) && !key.isBeingRevoked;
    if (isWrong) {
      this.#violations.push(
        `${key.email}, ${wasRevoked ? '' : 'not '}revoked, got ${status} for ${operation.id}`,
      );
    }
  }

  actions = {
    makeKey: async ({ call, random, mark }) => {
      const made = await call(createApiKey, this.#termsOf(mark, random.next() < 0.4));
      if (isAcknowledged(made)) this.#keep(made.reply);
    },
    useKey: async ({ call, random, mark }) => {
      const { portal, billedIds, ownClient } = this.workload;
      const key = random.pick(this.#keys.slice(-4));
      const clientId = key.role === 'client' ? ownClient.clientId : random.pick(billedIds);
      await this.#use(call, key, listLines);
      await this.#use(
        call,
        key,
        recordPayment,
        paymentOf(portal, clientId, '3.21', { reference: mark }),
      );
    },
    revokeKey: async ({ call, random }) => {
      const key = random.pick(this.#keys.slice(-4));
      key.isBeingRevoked = true;
      await call(revokeApiKey, { keyId: key.keyId });
      await this.#use(call, key, listLines);
    },
  };

  reached({ items }) {
    return {
      keysMade: auditRows(items, 'api_key.created').length,
      callsByKey: this.#acknowledged,
      keysRevoked: auditRows(items, 'api_key.revoked').length,
    };
  }

  *check({ items }) {
    yield* this.#violations;
    for (const call of this.workload.callsOf(createApiKey)) {
      const { name } = call.input;
      const rows = auditRows(items, 'api_key.created').filter((row) => row.after.name === name);
      if (!allowedEffects(call).includes(rows.length) || isRefused(call)) {
        yield `Making the key ${name} answered ${call.status}, and has ${rows.length} audit rows`;
      }
    }
    const everything = JSON.stringify(items);
    for (const key of this.#keys) {
      const calls = this.#revocations(key);
      const isGone = !items.some((item) => item.pk === 'API_KEYS' && item.keyId === key.keyId);
      const rows = auditRows(items, 'api_key.revoked').filter(
        (row) => row.subject.id === key.keyId,
      );
      if (!allowedEffects(...calls).includes(Number(isGone)) || rows.length !== Number(isGone)) {
        yield `${key.email} is ${isGone ? '' : 'not '}revoked, with ${rows.length} audit rows`;
      }
      if (everything.includes(key.secret)) yield `${key.email} has its secret stored`;
    }
  }
}
