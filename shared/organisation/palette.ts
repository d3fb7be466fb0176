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

const channelsOf = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

function darkened(channels: number[], luminance: number): number[] {
  let dark = channels;
  while (luminanceOf(dark) > luminance) dark = dark.map((value) => value * 0.95);
  return dark;
}

/** The colour as text on each theme's surfaces, and behind a button's white text. */
export function screenColoursOf(brand: string) {
  const channels = channelsOf(brand);
  let light = channels;
  while (luminanceOf(light) < 0.4) light = light.map((value) => 255 - (255 - value) * 0.95);
  return {
    onLight: toHex(darkened(channels, 0.1)),
    onDark: toHex(light),
    action: toHex(darkened(channels, 0.14)),
  };
}

export function paletteOf(brand: string): Palette {
  const channels = channelsOf(brand);
  const dark = darkened(channels, MAX_LUMINANCE);
  const tint = channels.map((value) => 255 - (255 - value) * 0.07);
  return { brand, accent: toHex(dark), tint: toHex(tint) };
}
