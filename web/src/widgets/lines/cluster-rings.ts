import type { ExpressionSpecification, Map as MapLibre } from 'maplibre-gl';
import { ringShares } from './ring-shares';
import { STATUS_LOOKS } from './status-badge';

export const MARKER_INK = '#0b0e14';

const SIZE = 96;
const THICKNESS = 11;
/** Shares are rounded up to one of this many steps, which bounds the images that a map holds. */
const STEPS = 20;
const COLOURS = [STATUS_LOOKS.offline, STATUS_LOOKS.unknown, STATUS_LOOKS.online].map(
  (look) => look.marker,
);

function stepsOf(property: string): ExpressionSpecification {
  return ['ceil', ['/', ['*', STEPS, ['get', property]], ['get', 'point_count']]];
}

/** The name of a cluster's image, such as `ring:2:0:18`, in the order of `COLOURS`. */
export const ringImage: ExpressionSpecification = [
  'concat',
  'ring:',
  stepsOf('down'),
  ':',
  stepsOf('other'),
  ':',
  stepsOf('up'),
];

function drawRing(counts: number[]): ImageData | undefined {
  const pen = new OffscreenCanvas(SIZE, SIZE).getContext('2d');
  if (!pen) return undefined;
  const centre = SIZE / 2;
  pen.fillStyle = MARKER_INK;
  pen.arc(centre, centre, centre, 0, 2 * Math.PI);
  pen.fill();
  pen.lineWidth = THICKNESS;
  let from = -Math.PI / 2;
  for (const [at, share] of ringShares(counts).entries()) {
    const to = from + share * 2 * Math.PI;
    pen.beginPath();
    pen.arc(centre, centre, centre - THICKNESS / 2 - 2, from, to);
    pen.strokeStyle = COLOURS[at] ?? MARKER_INK;
    pen.stroke();
    from = to;
  }
  return pen.getImageData(0, 0, SIZE, SIZE);
}

/** Draws each ring when the map first asks for it. */
export function supplyRings(map: MapLibre): void {
  map.setMissingStyleImageResolver((name) => {
    const [kind, ...counts] = name.split(':');
    const image = kind === 'ring' && !map.hasImage(name) && drawRing(counts.map(Number));
    if (image) map.addImage(name, image, { pixelRatio: 2 });
  });
}
