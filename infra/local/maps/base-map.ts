import { createRequire } from 'node:module';
import type { Feature, Position } from 'geojson';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';

type Countries = Topology<{ countries: GeometryCollection<{ name: string }> }>;

/** A ring that crosses the antimeridian must go on past 180°, or it draws a stripe round the world. */
function unwrap(ring: Position[]): Position[] {
  let previous = ring[0]?.[0] ?? 0;
  return ring.map(([longitude = 0, latitude = 0]) => {
    previous = longitude + 360 * Math.round((previous - longitude) / 360);
    return [Number(previous.toFixed(3)), Number(latitude.toFixed(3))];
  });
}

function centreOf(ring: Position[]): Position {
  const middle = (axis: number) => {
    const values = ring.map((position) => position[axis] ?? 0);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  return [middle(0), middle(1)];
}

/** Natural Earth's countries (public domain): a shape and a label point for each. */
export function countries() {
  const atlas: Countries = createRequire(import.meta.url)('world-atlas/countries-50m.json');
  const features = feature(atlas, atlas.objects.countries).features.flatMap(
    ({ geometry, properties }): Feature[] => {
      if (geometry.type !== 'Polygon' && geometry.type !== 'MultiPolygon') return [];
      if (properties.name === 'Antarctica') return [];
      const polygons = geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
      const coordinates = polygons.map((rings) => rings.map(unwrap));
      const mainland = coordinates.map(([outer = []]) => outer).sort((a, b) => b.length - a.length);
      const label = { type: 'Point' as const, coordinates: centreOf(mainland[0] ?? []) };
      return [
        { type: 'Feature', properties: {}, geometry: { type: 'MultiPolygon', coordinates } },
        { type: 'Feature', properties, geometry: label },
      ];
    },
  );
  return { type: 'FeatureCollection', features };
}

const PALETTES = {
  dark: { sea: '#0b1018', land: '#1a2230', border: '#344055', label: '#8592a8' },
  light: { sea: '#d5e3f0', land: '#f7f8f6', border: '#bcc4ce', label: '#667080' },
};

export function baseMapStyle(scheme: keyof typeof PALETTES, countriesUrl: string) {
  const { sea, land, border, label } = PALETTES[scheme];
  const source = 'countries';
  return {
    version: 8,
    sources: { countries: { type: 'geojson', data: countriesUrl, attribution: 'Natural Earth' } },
    layers: [
      { id: 'sea', type: 'background', paint: { 'background-color': sea } },
      { id: 'land', type: 'fill', source, paint: { 'fill-color': land } },
      { id: 'borders', type: 'line', source, paint: { 'line-color': border } },
      {
        id: 'names',
        type: 'symbol',
        source,
        minzoom: 2.5,
        filter: ['has', 'name'],
        layout: { 'text-field': ['get', 'name'], 'text-size': 11, 'text-font': ['sans-serif'] },
        paint: { 'text-color': label },
      },
    ],
  };
}
