import { inviteUser, updateUser } from '#shared/users/contracts';
import { cognito } from '../../../infra/local/cognito/service';
import { allowedEffects, auditRows, isAcknowledged, isRefused } from '../calls';

const CHANGES = [
  { enabled: true },
  { enabled: false },
  { enabled: true },
  { enabled: false },
  { role: 'client' },
  { role: 'tech_admin' },
];

const accessOf = ({ role, enabled }) => `${role} ${enabled ? 'enabled' : 'disabled'}`;

/** Inviting users, and changing the access of one on whom all the admins collide. */
export class Users {
  constructor(workload) {
    this.workload = workload;
  }

  async prepare() {
    this.contested = await this.workload.portal.addUser('contested@example.com', 'client');
  }

  actions = {
    invite: async ({ call, mark }) => {
      const invited = await call(inviteUser, { email: `${mark}@example.com`, role: 'tech_admin' });
      if (!isAcknowledged(invited)) return;
      await call(updateUser, { userId: invited.reply.userId, enabled: false });
    },
    changeAccess: ({ call, random }) =>
      call(updateUser, { userId: this.contested.userId, ...random.pick(CHANGES) }),
  };

  reached() {
    return { usersEdited: this.workload.callsOf(updateUser).filter(isAcknowledged).length };
  }

  *check({ items }) {
    const { workload } = this;
    const profiles = items.filter((item) => item.pk === 'USERS');
    for (const call of workload.callsOf(inviteUser)) {
      const { email } = call.input;
      const copies = profiles.filter((profile) => profile.email === email).length;
      const rows = auditRows(items, 'user.invited').filter((row) => row.after.email === email);
      if (!allowedEffects(call).includes(copies) || rows.length !== copies || isRefused(call)) {
        yield `Inviting ${email} answered ${call.status}, and left ${copies} users and ${rows.length} audit rows`;
      }
    }

    const changes = ['user.enabled', 'user.disabled', 'user.role_changed'].flatMap((action) =>
      auditRows(items, action),
    );
    const pool = cognito.of(workload.portal.host).users;
    for (const profile of profiles) {
      const { userId, email } = profile;
      const calls = workload.callsOf(updateUser).filter(({ input }) => input.userId === userId);
      const rows = changes.filter((row) => row.subject.id === userId);
      if (userId === this.contested.userId) yield* this.#checkContested(profile, calls, rows);
      else if (calls.length > 0) {
        const effects = Number(!profile.enabled);
        if (!allowedEffects(...calls).includes(effects) || rows.length !== effects) {
          yield `Disabling ${email} answered ${calls[0].status}, and left ${accessOf(profile)} with ${rows.length} audit rows`;
        }
        if (isAcknowledged(calls[0]) && pool.require(email).enabled) {
          yield `${email} was disabled, and can still sign in`;
        }
      }
      if (profile.enabled && !pool.require(email).enabled) {
        yield `${email} is shown as enabled, and cannot sign in`;
      }
    }
  }

  *#checkContested(profile, calls, rows) {
    // In one unbroken chain, each state is left as often as it is entered.
    const entered = [this.contested, ...rows.map((row) => row.after)].map(accessOf).sort();
    const left = [...rows.map((row) => row.before), profile].map(accessOf).sort();
    if (entered.join() !== left.join()) {
      yield `The audit rows of ${profile.email} do not lead to their access`;
    }
    for (const { userId, email } of this.workload.users) {
      const made = rows.filter((row) => row.actor.userId === userId).length;
      const most = calls.filter((call) => call.user.userId === userId && !isRefused(call)).length;
      if (made > most) yield `${email} changed a user ${made} times in ${most} calls`;
    }
  }
}
