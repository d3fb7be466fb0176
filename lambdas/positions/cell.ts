import { cellToLatLng, getResolution, isValidCell } from 'h3-js';
import type { Cell } from './stay';

const RESOLUTION = 5;

/**
 * Undoes what `JSON.parse` does to a cell's 64-bit id. At resolution 5 its last 30 bits are all
 * ones, so the nearest double is always the id plus one, and nothing is lost.
 */
export function restoreCellId(parsed: number): string {
  return Number.isInteger(parsed) ? (BigInt(parsed) - 1n).toString(16) : '';
}

/** Null for anything but a cell of Starlink's resolution. Two decimals are about a kilometre. */
export function findCell(cell: string): Cell | null {
  if (!/^[\da-f]{15}$/.test(cell) || !isValidCell(cell)) return null;
  if (getResolution(cell) !== RESOLUTION) return null;
  const [latitude, longitude] = cellToLatLng(cell);
  return { cell, latitude: Number(latitude.toFixed(2)), longitude: Number(longitude.toFixed(2)) };
}
