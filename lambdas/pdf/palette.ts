export interface Palette {
  /** The organisation's colour as it is. */
  brand: string;
  /** Dark enough to read on `tint`. */
  accent: string;
  tint: string;
}

/** Gives 4.5 to 1 against the tint, which is WCAG's contrast for small text. */
const MAX_LUMINANCE = 0.15;

const toHex = (channels: number[]) =>
  `#${channels.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`;

function luminanceOf([red = 0, green = 0, blue = 0]: number[]): number {
  const linear = (value: number) => (value / 255) ** 2.2;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

export function paletteOf(brand: string): Palette {
  const channels = [1, 3, 5].map((at) => parseInt(brand.slice(at, at + 2), 16));
  let dark = channels;
  while (luminanceOf(dark) > MAX_LUMINANCE) dark = dark.map((value) => value * 0.95);
  const tint = channels.map((value) => 255 - (255 - value) * 0.07);
  return { brand, accent: toHex(dark), tint: toHex(tint) };
}
