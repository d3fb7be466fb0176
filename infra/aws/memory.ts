/** Most of these functions' time is spent waiting for Starlink, so spare memory is spare cost. */
export function memoryMbFor(fleetSize: number) {
  const collector = fleetSize <= 3000 ? 256 : 512 * Math.ceil(fleetSize / 30_000);
  return { collector, jobs: 2 * collector };
}
