import { join } from 'node:path';
import * as z from 'zod';
import { HOUR, MINUTE } from '#shared/time/durations';
import { SavedFile } from '../local/saved-file';
import { addDemoAccount } from '../simulator/demo/fleet';
import { addDemoSpareKits } from '../simulator/demo/spare-kits';
import { accounts, credentials, lines } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import { cursors, tickAt } from '../simulator/telemetry/stream';
import { addBillingHistory } from './billing-history';
import { catalogSteps } from './catalog-steps';
import { DEMO_PASSWORD, type Demo, type DemoStep } from './demo';
import { exportDocuments } from './document-steps';
import { addUsers, addViewer, assignFleet, connect, waitForHealth } from './fleet-steps';
import { addSolarNights, expectSolarNights } from './downtime-steps';
import { addPowerCut, workOnIncident } from './incident-steps';
import { issueInvoices } from './invoice-steps';
import { describeSites } from './fleet-table-steps';
import { actOnLines } from './line-action-steps';
import { addTravellers, trackTravellers } from './moving-lines';
import { writeNotes } from './note-steps';
import { noticeSteps } from './notice-steps';
import { outageSteps } from './outage-steps';
import { receivePayments } from './payment-steps';
import { reconcileInvoices } from './reconciliation-steps';
import { requestSteps } from './request-steps';
import { setRulesAndAdvise } from './rule-steps';
import { serveThemselves } from './self-service-steps';
import { closeLastMonth, priceLines } from './statement-steps';
import { chaseDebts } from './suspension-steps';
import { stockSteps } from './stock-steps';
import { runTeam } from './team-steps';
import { telemetrySteps } from './telemetry-steps';
import { addTroubles, optMostOut } from './troubles';

/** Up to this size, the fleet is on the map before the portal says that it is ready. */
const SMALL_FLEET = 500;

const awaitStatuses: DemoStep = {
  name: 'statuses',
  run: (demo) => waitForHealth(demo, (health) => health.collectionProblem === null),
};

/** Last, as the other steps take every simulated line to be connected. */
const offerSecondAccount: DemoStep = {
  name: 'second-account',
  async run({ simulator: { store, now } }) {
    const credential = addDemoAccount(store, 'Example Subsidiary', 6, now());
    const clientId = 'second-account';
    credentials(store).put(clientId, { ...credential, clientId, clientSecret: DEMO_PASSWORD });
  },
};

const SIGN_IN_STEPS = [addUsers, connect];
const FLEET_STEPS = [assignFleet, awaitStatuses];
/** These run after the portal has said that it is ready. */
const LATER_STEPS = [
  addViewer,
  ...catalogSteps,
  ...requestSteps,
  ...outageSteps,
  expectSolarNights,
  workOnIncident,
  ...noticeSteps,
  priceLines,
  // Once the products are known, and in time for this month's draft statements.
  actOnLines,
  describeSites,
  runTeam,
  serveThemselves,
  trackTravellers,
  writeNotes,
  closeLastMonth,
  issueInvoices,
  receivePayments,
  exportDocuments,
  reconcileInvoices,
  chaseDebts,
  setRulesAndAdvise,
  ...telemetrySteps,
  ...stockSteps,
  offerSecondAccount,
];

/** Gives a new simulator its fleet, with some telemetry already waiting in the stream. */
export function stockSimulator(simulator: Simulator, size: number): void {
  const { store, now } = simulator;
  if (accounts(store).all().length > 0) return;
  const { clientId, accountNumber } = addDemoAccount(store, 'Example Reseller', size, now());
  addDemoSpareKits(store, accountNumber);
  optMostOut(simulator);
  addTroubles(simulator);
  addTravellers(simulator);
  addSolarNights(simulator);
  if (size <= SMALL_FLEET) addPowerCut(simulator);
  addBillingHistory(simulator);
  const backlog = size <= SMALL_FLEET ? HOUR : MINUTE;
  cursors(store).put(clientId, { tick: tickAt(now() - backlog), sent: 0 });
}

/** Resolves once the demo can be used, to a function that adds the rest of its data. */
export async function seedDemo(demo: Demo): Promise<() => Promise<void>> {
  const done = new SavedFile(join(demo.host.dataDir, 'demo.json'), z.array(z.string()), () => []);
  const run = async (steps: DemoStep[]) => {
    for (const step of steps.filter(({ name }) => !done.value.includes(name))) {
      await step.run(demo);
      done.value.push(step.name);
      done.save();
    }
  };
  const isSmall = lines(demo.simulator.store).all().length <= SMALL_FLEET;
  await run(isSmall ? [...SIGN_IN_STEPS, ...FLEET_STEPS] : SIGN_IN_STEPS);
  return () => run([...FLEET_STEPS, ...LATER_STEPS]);
}
