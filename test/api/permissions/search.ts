export const rows = {
  findAnything: ['signed-in', () => ({ search: 'example' })],
  findSpareKits: ['field-work', () => ({ search: 'kit' })],
};
