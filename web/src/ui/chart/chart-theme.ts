/** Props that give recharts' parts the theme's colours. */
export const AXIS = {
  stroke: 'var(--color-line)',
  tick: { fill: 'var(--color-muted)', fontSize: 11 },
  tickLine: false,
};

export const GRID = { stroke: 'var(--color-line)', vertical: false };

export const TOOLTIP = {
  isAnimationActive: false,
  separator: ': ',
  contentStyle: {
    background: 'var(--color-raised)',
    border: '1px solid var(--color-line)',
    borderRadius: 6,
    fontSize: 12,
    padding: '6px 8px',
  },
  itemStyle: { color: 'var(--color-ink)', padding: 0 },
  labelStyle: { color: 'var(--color-muted)' },
  wrapperStyle: { zIndex: 1 },
};
