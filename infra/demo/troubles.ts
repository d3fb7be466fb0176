import { MINUTE } from '#shared/time/durations';
import { silenceDevice, terminalsOf } from '../simulator/conditions';
import { ODD_LINES } from '../simulator/demo/fleet';
import { lines } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import { exhaustAllowanceIn } from '../simulator/usage/demand';

const SILENT_MESH = ODD_LINES.mesh[1];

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
