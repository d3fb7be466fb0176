const LEADING = ['DeviceType', 'UtcTimestampNs', 'DeviceId'];

const perBand = (names: string[]) =>
  ['2Ghz', '5Ghz'].flatMap((band) =>
    names.flatMap((name) => ['Min', 'Max', 'Avg'].map((stat) => `Clients${band}${name}${stat}`)),
  );

export const COLUMNS = {
  u: [
    ...LEADING,
    'DownlinkThroughput',
    'UplinkThroughput',
    'PingDropRateAvg',
    'PingLatencyMsAvg',
    'ObstructionPercentTime',
    'Uptime',
    'SignalQuality',
    'H3CellId',
    'SecondsUntilSwupdateRebootPossible',
    'RunningSoftwareVersion',
    'ActiveAlerts',
  ],
  r: [
    ...LEADING,
    'WifiUptimeS',
    'WifiSoftwareVersion',
    'WifiHardwareVersion',
    'WifiIsRepeater',
    'WifiHopsFromController',
    'WifiIsBypassed',
    ...['Internet', 'WifiPop', 'Dish'].flatMap((to) => [`${to}PingDropRate`, `${to}PingLatencyMs`]),
    'Clients',
    'Clients2Ghz',
    'Clients5Ghz',
    'ClientsEth',
    'WanRxBytes',
    'WanTxBytes',
    ...perBand(['RxRateMbps', 'TxRateMbps']),
    ...perBand(['SignalStrength']),
    'DishId',
    'ActiveAlerts',
  ],
  i: [...LEADING, 'Ipv4', 'Ipv6Ue', 'Ipv6Cpe'],
};

export const DEVICE_TYPES = { u: 'UserTerminal', r: 'Router', i: 'IpAllocs' };

/** Starlink may reassign these codes, which is why each reply carries them. */
export const TERMINAL_ALERT_CODES: Record<string, number> = {
  ethernet_slow_10mbps: 50,
  ethernet_slow_100mbps: 51,
  power_supply_thermal_throttling: 52,
  actuator_motor_stuck: 53,
  mast_not_vertical: 54,
  disabled_no_active_service_line: 55,
  disabled_too_far_from_service_address: 56,
  disabled_no_service_in_ocean: 57,
  power_disconnect_detected: 61,
  unable_to_align: 63,
  high_time_obstruction: 66,
  thermal_shutdown: 80,
  thermal_throttling: 81,
  software_update_reboot_pending: 82,
  disabled_blocked_country: 83,
  disabled_data_usage_exceeded_quota: 84,
  disabled_cell_is_disabled: 89,
  disabled_unknown_location: 94,
  disabled_account_disabled: 95,
  disabled_unsupported_version: 96,
  data_overage_rate_limited: 97,
};
