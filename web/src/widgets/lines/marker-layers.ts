import { GeoJSONSource, type ExpressionSpecification, type Map as MapLibre } from 'maplibre-gl';
import { isDown } from '#shared/fleet/status';
import { APPROXIMATE_INK } from '../map/inks';
import { MARKER_INK, ringImage, supplyRings } from './cluster-rings';
import { STATUS_LOOKS } from './status-badge';
import type { Marker } from './use-markers';

const SOURCE = 'lines';
const DOTS = 'line-markers';
const RINGS = 'line-clusters';
const { online, offline, unknown } = STATUS_LOOKS;

const isCluster: ExpressionSpecification = ['has', 'point_count'];
const anyDown: ExpressionSpecification = ['>', ['get', 'down'], 0];
const TEXT = {
  // A font that Amazon Location serves. A style without glyphs uses the browser's own.
  'text-font': ['Amazon Ember Bold'],
  'text-size': 11,
  'text-allow-overlap': true,
};

function addLayers(map: MapLibre, onPick: (marker: Marker) => void, markers: () => Marker[]): void {
  map.addSource(SOURCE, {
    type: 'geojson',
    data: { type: 'FeatureCollection', features: [] },
    cluster: true,
    clusterRadius: 46,
    clusterMaxZoom: 14,
    clusterProperties: {
      up: ['+', ['get', 'up']],
      down: ['+', ['get', 'down']],
      other: ['+', ['get', 'other']],
    },
  });
  supplyRings(map);
  map.addLayer({
    id: 'line-halos',
    type: 'circle',
    source: SOURCE,
    filter: ['==', ['get', 'isApproximate'], true],
    paint: {
      // From zoom 7 on it grows with the map, and is about as wide as the dish's cell.
      'circle-radius': ['interpolate', ['exponential', 2], ['zoom'], 7, 15, 8, 30, 12, 480],
      'circle-color': APPROXIMATE_INK,
      'circle-opacity': 0.2,
      'circle-stroke-width': 1.5,
      'circle-stroke-color': APPROXIMATE_INK,
    },
  });
  map.addLayer({
    id: DOTS,
    type: 'circle',
    source: SOURCE,
    filter: ['!', isCluster],
    layout: { 'circle-sort-key': ['get', 'down'] },
    paint: {
      'circle-color': [
        'case',
        anyDown,
        offline.marker,
        ['>', ['get', 'up'], 0],
        online.marker,
        unknown.marker,
      ],
      'circle-radius': 7.5,
      'circle-stroke-width': 1.5,
      'circle-stroke-color': MARKER_INK,
    },
  });
  map.addLayer({
    id: 'line-warnings',
    type: 'symbol',
    source: SOURCE,
    filter: ['all', ['!', isCluster], anyDown],
    layout: { ...TEXT, 'text-field': '!' },
    paint: { 'text-color': MARKER_INK },
  });
  map.addLayer({
    id: RINGS,
    type: 'symbol',
    source: SOURCE,
    filter: isCluster,
    layout: {
      ...TEXT,
      'icon-image': ringImage,
      'icon-size': [
        '+',
        ['case', anyDown, 0.16, 0],
        ['step', ['get', 'point_count'], 0.6, 10, 0.76, 100, 1, 1000, 1.2],
      ],
      'icon-allow-overlap': true,
      'text-field': [
        'case',
        anyDown,
        ['concat', ['get', 'down'], '/', ['get', 'point_count_abbreviated']],
        ['to-string', ['get', 'point_count_abbreviated']],
      ],
    },
    paint: { 'text-color': '#ffffff' },
  });

  map.on('mouseenter', [DOTS, RINGS], () => (map.getCanvas().style.cursor = 'pointer'));
  map.on('mouseleave', [DOTS, RINGS], () => (map.getCanvas().style.cursor = ''));
  map.on('click', [DOTS, RINGS], async ({ features, lngLat, originalEvent }) => {
    const properties = features?.[0]?.properties ?? {};
    const marker = markers().find((each) => each.serviceLineNumber === properties.number);
    const source = map.getSource(SOURCE);
    if (marker) onPick(marker);
    else if (properties.cluster && source instanceof GeoJSONSource) {
      const zoom = await source.getClusterExpansionZoom(properties.cluster_id);
      map.easeTo({ center: lngLat, zoom }, { originalEvent });
    }
  });
}

/** Adds the clustered layer to a map, and returns a function that sets its markers. */
export function attachMarkers(map: MapLibre, onPick: (marker: Marker) => void) {
  let shown: Marker[] = [];
  addLayers(map, onPick, () => shown);
  return (markers: Marker[]) => {
    shown = markers;
    const source = map.getSource(SOURCE);
    if (!(source instanceof GeoJSONSource)) return;
    void source.setData({
      type: 'FeatureCollection',
      features: markers.map(({ serviceLineNumber, status, longitude, latitude, reportedAt }) => ({
        type: 'Feature',
        geometry: { type: 'Point', coordinates: [longitude, latitude] },
        properties: {
          number: serviceLineNumber,
          isApproximate: reportedAt !== undefined,
          up: Number(status === 'online'),
          down: Number(isDown(status)),
          other: Number(status !== 'online' && !isDown(status)),
        },
      })),
    });
  };
}
