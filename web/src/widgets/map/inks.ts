/** For positions that are only roughly known. It stands out on both base maps. */
export const APPROXIMATE_INK = '#3b82f6';
