const ALERTS = new Map<string, [title: string, meaning: string]>(
  Object.entries({
    ethernet_slow_10mbps: [
      'The cable link is limited to 10 Mbps',
      'Check the cable and its plugs for damage or moisture.',
    ],
    ethernet_slow_100mbps: [
      'The cable link is limited to 100 Mbps',
      'Check the cable, and that the equipment on it supports gigabit.',
    ],
    power_supply_thermal_throttling: [
      'The power supply is too hot',
      'Speeds are reduced. Give it shade and room for air.',
    ],
    power_disconnect_detected: [
      'The dish lost power',
      'Check the power source and the cable to the dish.',
    ],
    actuator_motor_stuck: [
      "The dish's motor is stuck",
      'Check that nothing stops the dish from moving.',
    ],
    mast_not_vertical: [
      'The mast is not upright',
      'Straighten the mount, so that the dish can aim.',
    ],
    unable_to_align: [
      'The dish cannot align',
      'Check the mount, and that the dish can move freely.',
    ],
    high_time_obstruction: [
      'The view of the sky is often blocked',
      'This causes drop-outs. Clear trees or other obstacles, or move the dish.',
    ],
    thermal_shutdown: ['The dish has shut down from heat', 'Service returns when it has cooled.'],
    moving_while_not_mobile: [
      'The dish is moving on a plan for a fixed site',
      'Service returns when it stops, or on a plan for use in motion.',
    ],
    thermal_throttling: ['The dish is too hot', 'Speeds are reduced until it has cooled.'],
    software_update_reboot_pending: [
      'A software update may be waiting',
      'The dish installs it at its next restart.',
    ],
    pop_change: [
      'Starlink has rerouted this line',
      'It may drop briefly, and its IP address may change.',
    ],
    data_overage_rate_limited: [
      'Priority data is used up',
      'Speeds are limited until more is added or the next billing cycle starts.',
    ],
    disabled_no_active_service_line: [
      'The service line is not active',
      'Starlink gives no service until it is reactivated.',
    ],
    disabled_no_active_account: [
      'The Starlink account is not active',
      'Starlink gives no service until it is restored.',
    ],
    disabled_account_disabled: [
      'The Starlink account is disabled',
      'Starlink gives no service until it is restored.',
    ],
    disabled_too_far_from_service_address: [
      'The dish is too far from its service address',
      'Move it back, or have the address changed.',
    ],
    disabled_no_service_in_ocean: [
      'The plan does not cover use at sea',
      'Return to land, or change to a plan that does.',
    ],
    disabled_moving_too_fast: [
      'The dish is moving too fast for its plan',
      'Slow down, or change to a plan for use in motion.',
    ],
    disabled_blocked_country: [
      'Starlink is not available in this country',
      'Service returns in a country that Starlink serves.',
    ],
    disabled_data_usage_exceeded_quota: [
      'The data allowance is used up',
      'There is no service until more is added or the next billing cycle starts.',
    ],
    disabled_cell_is_disabled: [
      'Starlink does not serve this area',
      'Service returns in an area that Starlink serves.',
    ],
    disabled_roam_restricted: [
      'Roaming is restricted here',
      "Return to the plan's home region, or change the plan.",
    ],
    disabled_unknown_location: [
      'The dish cannot find its position',
      'Check that it has a clear view of the sky.',
    ],
    disabled_unsupported_version: [
      "The dish's software is too old",
      'Leave it powered, with a view of the sky, so that it can update.',
    ],
    sandbox_disabled: [
      "The router's access restriction is off",
      'Devices are not held at the landing page until the router restarts.',
    ],
    geo_fenced: [
      'The router is restricted at this location',
      'Starlink limits what it may do here.',
    ],
    offline_networks_disabled: [
      'Some WiFi networks are switched off',
      'They are set to stop while the line is offline.',
    ],
  }),
);

export const OUT_OF_DATA = 'data_overage_rate_limited';
export const THROTTLING = [OUT_OF_DATA, 'thermal_throttling', 'power_supply_thermal_throttling'];
export const OBSTRUCTION = 'high_time_obstruction';

/** A dish with such an alert still reports, and carries no traffic. */
export function stopsService(name: string): boolean {
  return (
    name.startsWith('disabled_') ||
    name === 'thermal_shutdown' ||
    name === 'moving_while_not_mobile'
  );
}

/** One of Starlink's alerts in plain words. Starlink adds alerts, so an unknown one shows its name. */
export function describeAlert(name: string) {
  const [title, meaning] = ALERTS.get(name) ?? [`Starlink reports: ${name.replaceAll('_', ' ')}`];
  return { title, meaning: meaning ?? null, stopsService: stopsService(name) };
}
