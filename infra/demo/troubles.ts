import { MINUTE } from '#shared/time/durations';
import { silenceDevice, terminalsOf } from '../simulator/conditions';
import { ODD_LINES } from '../simulator/demo/fleet';
import { lines } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import { exhaustAllowanceIn } from '../simulator/usage/demand';

const SILENT_MESH = ODD_LINES.mesh[1];

/** By position in every 60. Last month's late usage is charged on this line. */
const OPTED_IN = 33;

/** A reseller leaves few lines without a ceiling, and each one is a row of Needs Attention. */
export function optMostOut({ store }: Pick<Simulator, 'store'>): void {
  store.inBulk(() => {
    for (const [position, line] of lines(store).all().entries()) {
      if (!line.optInProductId || position % 60 === OPTED_IN) continue;
      lines(store).put(line.serviceLineNumber, { ...line, optInProductId: null });
    }
  });
}

/** Makes the throttled lines' usage agree with their alert, and silences one mesh router. */
export function addTroubles({ store, now }: Simulator): void {
  store.inBulk(() => {
    for (const [position, line] of lines(store).all().entries()) {
      // The demo opens on day 15 of a cycle.
      if (ODD_LINES.throttled.includes(position % 60)) exhaustAllowanceIn(store, line, 10);
      if (position !== SILENT_MESH) continue;
      const router = terminalsOf(store, line.serviceLineNumber)[0]?.routers.at(-1);
      if (router) silenceDevice(store, router.routerId, now() - 25 * MINUTE);
    }
  });
}
