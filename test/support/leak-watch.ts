import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WEB_DIR } from '../../infra/build/paths';
import { eventBus } from '../../infra/local/event-bus';
import { credentials } from '../../infra/simulator/records';

const JWT = /eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/;
const KEY_SECRET = /spk_[0-9a-f]{16}_[0-9a-f]{64}/;
const DENIAL = /\w+ is not authorized to perform \S+ on arn:[^\s"\\]+/g;

function wifiPasswordsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => {
    if (typeof each !== 'string') return wifiPasswordsIn(each);
    if (key === 'password') return each.length >= 8 ? [each] : [];
    if (key !== 'routerConfigJson') return [];
    try {
      return wifiPasswordsIn(JSON.parse(each));
    } catch {
      return [];
    }
  });
}

/** As it is, and as it would be inside JSON. */
const spellingsOf = (secret) => [...new Set([secret, JSON.stringify(secret).slice(1, -1)])];

let webApp;

function builtWebApp() {
  return (webApp ??= readdirSync(WEB_DIR, { recursive: true })
    .filter((name) => /\.(html|m?js|css|json|map)$/.test(name))
    .map((name) => readFileSync(join(WEB_DIR, name), 'latin1'))
    .join('\n'));
}

export function readFunctionLog(dataDir) {
  return ['functions.log.1', 'functions.log']
    .map((name) => join(dataDir, name))
    .filter((path) => existsSync(path))
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
}

/** Learns each secret that passes between a portal and its simulator, and where it must not be. */
export class LeakWatch {
  /** From each secret to what it is. */
  secrets = new Map();
  events = [];
  /** Calls that IAM refused. A test that causes one on purpose clears this. */
  denials = new Set();

  watchSimulator(simulator) {
    simulator.on('call', ({ path, body, reply }) => {
      if (path === '/token') {
        for (const { clientSecret } of credentials(simulator.store).all()) {
          this.secrets.set(clientSecret, 'a Starlink secret');
        }
        if (reply.status === 200) this.secrets.set(reply.body.access_token, 'a Starlink token');
      } else if (path.startsWith('/routers')) {
        for (const password of wifiPasswordsIn([body, reply.body])) {
          this.secrets.set(password, 'a WiFi password');
        }
      }
    });
  }

  watchHost(host) {
    eventBus.of(host).observer.on('event', (event) => this.events.push(JSON.stringify(event)));
    host.interceptors.add((_call, proceed) =>
      proceed().catch((error) => {
        if (error.type === 'AccessDeniedException') this.denials.add(error.message);
        throw error;
      }),
    );
  }

  findings(log) {
    const places = {
      'the log': log,
      'a bus event': this.events.join('\n'),
      'the built web app': builtWebApp(),
    };
    const leaks = Object.entries(places).flatMap(([place, text]) => {
      const holds = (secret) => spellingsOf(secret).some((each) => text.includes(each));
      const found = [...this.secrets].filter(([secret]) => holds(secret));
      const kinds = found.map(([secret, kind]) => `${kind} (${secret})`);
      if (JWT.test(text)) kinds.push('a sign-in token');
      if (KEY_SECRET.test(text)) kinds.push("an API key's secret");
      return kinds.map((kind) => `${place} holds ${kind}`);
    });
    return [...leaks, ...new Set([...this.denials, ...(log.match(DENIAL) ?? [])])];
  }
}
