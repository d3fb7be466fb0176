export const FLEET_SIZE = 17;

/** Every billing cycle that is open on the first of a month ends within that month. */
export const START = '2027-03-01T06:00:00Z';

export const USERS = { admin: 20, tech_admin: 20, client: 10 };

/** Positions in the fleet. Few, so that users collide. `ODD_LINES` says what each is like. */
export const LINES = {
  ofTheClientUsers: [1, 2, 12],
  ofAnotherClient: [0, 4, 8, 13],
  changingHands: [3, 5, 9, 10, 11],
  withTopUps: [0, 4, 8, 12],
  changingPackage: [14, 15],
  /** The routers of 12 and 13, which two clients have, start on one config. */
  changingWifi: [1, 12, 13],
  /** 2 has two terminals, and 4 has none. */
  changingTerminals: [2, 4],
  firstReleased: 16,
  firstResumed: 7,
};
