import {
  getRouterSettings,
  revealWifiPassword,
  saveRouterSettings,
} from '#shared/routers/contracts';
import { simulatedRouters } from '../../support/routers';
import { allowedEffects, auditRows, isAcknowledged, takenByStarlink } from '../calls';
import { LINES } from '../cast';

const isOwn = (position) => LINES.ofTheClientUsers.includes(position);

/** Renaming WiFi networks, on configs of one client and on one that two clients share. */
export class Routers {
  /** From each line's position to the `{ ssid, password }` that its router has had, in order. */
  #history = new Map(LINES.changingWifi.map((position) => [position, []]));
  /** From each save's new name to its line's position and the name that its form showed. */
  #forms = new Map();

  constructor(workload) {
    this.workload = workload;
    this.routers = simulatedRouters(workload.portal);
  }

  prepare() {
    this.#look();
    this.workload.portal.simulator.on('call', ({ method, path }) => {
      if (method === 'PUT' && path.startsWith('/routers')) this.#look();
    });
  }

  #look() {
    for (const [position, networks] of this.#history) {
      const [{ ssid, authWpa2 }] = this.routers.documentAt(position).networks[0].basicServiceSets;
      if (networks.at(-1)?.ssid !== ssid) networks.push({ ssid, password: authWpa2.password });
    }
  }

  actions = {
    saveWifi: async ({ call, random, user, mark }) => {
      const isClient = user.role === 'client';
      const position = random.pick(LINES.changingWifi.filter((each) => !isClient || isOwn(each)));
      const routerId = this.routers.routerAt(position);
      const shown = await call(getRouterSettings, { routerId });
      if (!isAcknowledged(shown)) return;
      const { version, settings, editMakesCopy } = shown.reply.config;
      this.#forms.set(mark, { position, shownSsid: settings.ssid });
      await call(saveRouterSettings, {
        routerId,
        version,
        settings: { ...settings, ssid: mark },
        applyTo: 'all',
        newPassword: editMakesCopy ? `secret-of-${mark}` : undefined,
      });
    },
    showPassword: ({ call, random }) =>
      call(revealWifiPassword, {
        routerId: this.routers.routerAt(random.pick(LINES.changingWifi)),
      }),
  };

  reached() {
    return { wifiSaves: takenByStarlink(this.workload.portal, 'PUT', /^\/routers/).length };
  }

  *check({ items }) {
    const { workload } = this;
    const ofOthers = [...this.#history].flatMap(([position, all]) => (isOwn(position) ? [] : all));
    const saved = ['router_config.updated', 'router_config.created'].flatMap((action) =>
      auditRows(items, action),
    );
    for (const call of workload.callsOf(saveRouterSettings)) {
      const { ssid } = call.input.settings;
      const { position, shownSsid } = this.#forms.get(ssid);
      const names = this.#history.get(position).map((network) => network.ssid);
      const times = names.filter((name) => name === ssid).length;
      const story = `The WiFi name ${ssid} answered ${call.status}`;
      if (!allowedEffects(call).includes(times)) yield `${story}, and was set ${times} times`;
      if (times === 0) continue;
      const replaced = names[names.indexOf(ssid) - 1];
      if (replaced !== shownSsid) yield `${story}, and overwrote ${replaced} unseen`;
      const rows = saved.filter((row) => row.after.ssid === ssid).length;
      if (rows !== 1) yield `${story}, and has ${rows} audit rows`;
      if (call.user.role === 'client' && ofOthers.some((network) => network.ssid === ssid)) {
        yield `${story}, and reached another client's router`;
      }
    }

    const shown = workload.callsOf(revealWifiPassword).filter(isAcknowledged);
    const viewed = auditRows(items, 'router_config.password_viewed');
    for (const { user, reply } of shown) {
      if (ofOthers.some((network) => network.password === reply.password)) {
        yield `${user.email} saw another client's WiFi password`;
      }
      const rows = viewed.filter((row) => row.actor.userId === user.userId);
      if (rows.length < shown.filter((call) => call.user === user).length) {
        yield `${user.email} saw a WiFi password with no audit row`;
      }
    }
  }
}
