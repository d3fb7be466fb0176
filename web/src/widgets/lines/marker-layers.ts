import { GeoJSONSource, type ExpressionSpecification, type Map as MapLibre } from 'maplibre-gl';
import { STATUS_LOOKS } from './status-badge';
import type { Marker } from './use-markers';

const SOURCE = 'lines';
const LAYER = 'line-markers';
const { online, offline, unknown } = STATUS_LOOKS;

const isCluster: ExpressionSpecification = ['has', 'point_count'];
const anyDown: ExpressionSpecification = ['>', ['get', 'down'], 0];

function addLayers(map: MapLibre, onPick: (marker: Marker) => void, markers: () => Marker[]): void {
  map.addSource(SOURCE, {
    type: 'geojson',
    data: { type: 'FeatureCollection', features: [] },
    cluster: true,
    clusterRadius: 34,
    clusterMaxZoom: 14,
    clusterProperties: { up: ['+', ['get', 'up']], down: ['+', ['get', 'down']] },
  });
  map.addLayer({
    id: LAYER,
    type: 'circle',
    source: SOURCE,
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
      'circle-radius': [
        'case',
        isCluster,
        [
          '+',
          ['case', anyDown, 4, 0],
          ['step', ['get', 'point_count'], 11, 10, 14, 100, 19, 1000, 24],
        ],
        7.5,
      ],
      'circle-stroke-width': 1.5,
      'circle-stroke-color': '#0b0e14',
    },
  });
  map.addLayer({
    id: 'line-counts',
    type: 'symbol',
    source: SOURCE,
    layout: {
      'text-field': [
        'case',
        ['all', isCluster, anyDown],
        ['concat', ['get', 'down'], '/', ['get', 'point_count_abbreviated']],
        isCluster,
        ['to-string', ['get', 'point_count_abbreviated']],
        ['case', anyDown, '!', ''],
      ],
      // A font that Amazon Location serves. A style without glyphs uses the browser's own.
      'text-font': ['Amazon Ember Bold'],
      'text-size': 11,
      'text-allow-overlap': true,
    },
    paint: { 'text-color': '#0b0e14' },
  });

  map.on('mouseenter', LAYER, () => (map.getCanvas().style.cursor = 'pointer'));
  map.on('mouseleave', LAYER, () => (map.getCanvas().style.cursor = ''));
  map.on('click', LAYER, async ({ features, lngLat, originalEvent }) => {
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
      features: markers.map(({ serviceLineNumber, status, longitude, latitude }) => ({
        type: 'Feature',
        geometry: { type: 'Point', coordinates: [longitude, latitude] },
        properties: {
          number: serviceLineNumber,
          up: Number(status === 'online'),
          down: Number(status === 'offline' || status === 'no_service'),
        },
      })),
    });
  };
}
