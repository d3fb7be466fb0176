import { randomInt, randomUUID } from 'node:crypto';
import * as z from 'zod';
import { billingOf, linesOf, setBilling } from './billing/books';
import { startSubscription } from './billing/orders';
import { overageIdOf } from './billing/products';
import { terminalsOf } from './conditions';
import { ok, ownRecord, refusal, Rejection, type Endpoints, type SimRequest } from './endpoint';
import { presentAddress, presentLine } from './fleet-endpoints';
import { checkedData, dataSchema, place } from './plan-endpoints';
import { billDayAt, billDayOf, findProduct, savePlan } from './plans';
import { Random } from './random';
import { accounts, addresses, lines, terminals } from './records';

const addressSchema = z.object({
  addressLines: z.array(z.string()).min(1),
  formattedAddress: z.string().min(1),
  latitude: z.number().min(-90).max(90),
  longitude: z.number().min(-180).max(180),
  locality: z.string().nullable().default(null),
  metadata: z.string().nullable().default(null),
});

const deviceSchema = z.object({ deviceId: z.string().min(1) });

function saveAddress(request: SimRequest, addressReferenceId: string) {
  const { store, accountNumber } = request;
  const { regionCode } = ownRecord(request, accounts, accountNumber);
  const address = {
    ...addressSchema.parse(request.body),
    accountNumber,
    addressReferenceId,
    regionCode,
  };
  return presentAddress(addresses(store).put(addressReferenceId, address));
}

/** By terminal id, kit serial or dish serial, on any account or none. */
function findTerminal({ store }: SimRequest, deviceId = '') {
  const found = terminals(store)
    .all()
    .find((each) =>
      [each.userTerminalId, each.kitSerialNumber, each.dishSerialNumber].includes(deviceId),
    );
  if (!found) throw new Rejection(refusal('No such device'));
  return found;
}

function ownTerminal(request: SimRequest, deviceId = '') {
  const terminal = findTerminal(request, deviceId);
  if (terminal.accountNumber === null)
    throw new Rejection(refusal('The device is not on this account'));
  return ownRecord(request, terminals, terminal.userTerminalId);
}

/** The account's first activation sets it. */
function accountBillDay({ store, accountNumber, now }: SimRequest): number {
  const known = billingOf(store, accountNumber).billDay;
  if (known) return known;
  const [first] = linesOf(store, accountNumber);
  const billDay = first ? billDayOf(first) : billDayAt(now());
  setBilling(store, accountNumber, { billDay });
  return billDay;
}

/** As at Starlink, a repeated create makes a second address or line. */
export const provisioningEndpoints: Endpoints = {
  'POST /addresses': (request) => ok(saveAddress(request, randomUUID()), 201),

  'PUT /addresses/{}': (request) =>
    ok(saveAddress(request, ownRecord(request, addresses).addressReferenceId)),

  'POST /service-lines'(request) {
    const { store, accountNumber } = request;
    const { dataBlockProducts, ...wanted } = z
      .object({
        addressReferenceId: z.string(),
        productReferenceId: z.string(),
        dataBlockProducts: dataSchema.nullish(),
      })
      .parse(request.body);
    const productId = wanted.productReferenceId;
    ownRecord(request, addresses, wanted.addressReferenceId);
    const data = checkedData(request, productId, dataBlockProducts ?? {});
    const billDay = accountBillDay(request);
    const now = request.now();

    const serviceLineNumber = new Random(randomInt(2 ** 32)).id('SL-9999999-99999-99');
    const line = lines(store).put(serviceLineNumber, {
      ...wanted,
      accountNumber,
      serviceLineNumber,
      nickname: null,
      delayedProductId: null,
      optInProductId: overageIdOf(productId),
      billDay,
      startDate: new Date(now).toISOString(),
      endDate: null,
      publicIp: false,
      active: true,
    });
    savePlan(store, startSubscription({ serviceLineNumber, billDay, productId, ...data }, now));
    return ok(presentLine(request, line), 201);
  },

  'PUT /service-lines/{}/nickname'(request) {
    const line = ownRecord(request, lines);
    const { nickname } = z.object({ nickname: z.string().min(1) }).parse(request.body);
    lines(request.store).put(line.serviceLineNumber, { ...line, nickname });
    return ok();
  },

  'DELETE /service-lines/{}'(request) {
    const line = ownRecord(request, lines);
    if (!line.active) return refusal('The service line is already inactive');
    return place(request, line, { kind: 'cancel', endNow: request.query.get('endNow') === 'true' });
  },

  'POST /user-terminals'(request) {
    const { store, accountNumber } = request;
    const terminal = findTerminal(request, deviceSchema.parse(request.body).deviceId);
    if (terminal.accountNumber !== null) return refusal('The device is already on an account');
    terminals(store).put(terminal.userTerminalId, { ...terminal, accountNumber });
    return ok();
  },

  'DELETE /user-terminals/{}'(request) {
    const terminal = ownTerminal(request, request.params[0]);
    if (terminal.serviceLineNumber) return refusal('Take the device off its service line first');
    terminals(request.store).put(terminal.userTerminalId, { ...terminal, accountNumber: null });
    return ok();
  },

  'POST /service-lines/{}/user-terminals'(request) {
    const { serviceLineNumber, productReferenceId, active } = ownRecord(request, lines);
    const terminal = ownTerminal(request, deviceSchema.parse(request.body).deviceId);
    const limit = findProduct(productReferenceId)?.maxTerminals ?? 1;
    if (!active) return refusal('The service line is not active');
    if (terminal.serviceLineNumber) return refusal('The device is already on a service line');
    if (terminalsOf(request.store, serviceLineNumber).length >= limit) {
      return refusal('The service line has as many terminals as its plan allows');
    }
    terminals(request.store).put(terminal.userTerminalId, { ...terminal, serviceLineNumber });
    return ok();
  },

  'DELETE /service-lines/{}/user-terminals/{}'(request) {
    const { serviceLineNumber } = ownRecord(request, lines);
    const terminal = ownTerminal(request, request.params[1]);
    if (terminal.serviceLineNumber !== serviceLineNumber) {
      return refusal('The device is not on this service line');
    }
    terminals(request.store).put(terminal.userTerminalId, { ...terminal, serviceLineNumber: null });
    return ok();
  },
};
