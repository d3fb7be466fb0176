/** The first account's lines, then the second's. */
export const FLEET_SIZES = [19, 19];

/** A Monday. Every billing cycle that is open on the first of a month ends within that month. */
export const START = '2027-03-01T06:00:00Z';

/** Who takes part. A job says what they do, and a role what they may. */
export const USERS = {
  admin: { role: 'admin', count: 15 },
  bookkeeper: { role: 'admin', count: 10 },
  operator: { role: 'admin', count: 8 },
  technician: { role: 'tech_admin', count: 12 },
  integrator: { role: 'admin', count: 3 },
  customer: { role: 'client', count: 8 },
  buyer: { role: 'client', level: 'manager', count: 4 },
};

const second = (position) => FLEET_SIZES[0] + position;

/** Positions in the fleet. Few, so that users collide. `ODD_LINES` says what each is like. */
export const LINES = {
  ofTheClientUsers: [1, 2, 12],
  ofAnotherClient: [0, 4, 8, 13, second(8)],
  changingHands: [3, 5, 9, 10, 11, second(9)],
  withTopUps: [0, 4, 8, 12, second(8)],
  changingPackage: [14, 15],
  /** The routers of 12 and 13, which two clients have, start on one config. */
  changingWifi: [1, 12, 13],
  /** 2 has two terminals, and 4 has none. */
  changingTerminals: [2, 4],
  firstReleased: 16,
  firstResumed: 7,
  /** One client's, so that two accounts' jobs spend one budget. */
  underRule: [18, second(3), second(4)],
  /** Many, as a purchase that Starlink never confirms stops buying on its line for a day. */
  ofTheBuyers: [second(5), 6, ...[6, 14, 15, 16, 17, 18].map(second)],
  /** Each debtor's. The second account's third line has two terminals. */
  ofDebtors: {
    suspended: [second(0), second(2)],
    wavering: [17, second(1), second(10)],
    neverPaying: [second(11), second(12), second(13)],
  },
  alwaysProtected: [second(10), second(11)],
  changingProtection: second(12),
};

/** Positions in the whole fleet, from positions in an account. */
export const inEachAccount = (positions) =>
  FLEET_SIZES.flatMap((size, account) =>
    positions.filter((each) => each < size).map((each) => (account === 0 ? each : second(each))),
  );
