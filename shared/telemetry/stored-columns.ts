/** What a block keeps of each kind of device, in stored order, as multiples of 1 / `scale`. */
export const STORED_COLUMNS = {
  terminal: [
    { column: 'DownlinkThroughput', scale: 100 },
    { column: 'UplinkThroughput', scale: 100 },
    { column: 'PingLatencyMsAvg', scale: 1 },
    { column: 'PingDropRateAvg', scale: 1000 },
    { column: 'ObstructionPercentTime', scale: 10_000 },
    { column: 'SignalQuality', scale: 1000 },
  ],
  router: [
    { column: 'Clients', scale: 1 },
    { column: 'Clients2Ghz', scale: 1 },
    { column: 'Clients5Ghz', scale: 1 },
    { column: 'ClientsEth', scale: 1 },
  ],
} as const;
