/** The smallest box round the points, as west, south, east, north. East passes 180 where that is shorter. */
export function boundsOf(points: { longitude: number; latitude: number }[]) {
  const longitudes = Float64Array.from(points, (point) => point.longitude).sort();
  const latitudes = Float64Array.from(points, (point) => point.latitude).sort();
  let west = longitudes[0] ?? 0;
  let east = longitudes.at(-1) ?? 0;
  let widestGap = 360 - (east - west);
  longitudes.forEach((longitude, at) => {
    const previous = longitudes[at - 1] ?? longitude;
    if (longitude - previous <= widestGap) return;
    widestGap = longitude - previous;
    [west, east] = [longitude, previous + 360];
  });
  const box: [number, number, number, number] = [
    west,
    latitudes[0] ?? 0,
    east,
    latitudes.at(-1) ?? 0,
  ];
  return box;
}
