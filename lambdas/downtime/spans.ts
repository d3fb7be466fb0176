export interface Span {
  from: number;
  /** Excluded. */
  to: number;
}

export function within(span: Span, limits: Span): Span {
  return { from: Math.max(span.from, limits.from), to: Math.min(span.to, limits.to) };
}

/** The parts of `whole` that none of `spans` covers, in order. */
export function outside(spans: Span[], whole: Span): Span[] {
  const rest: Span[] = [];
  let from = whole.from;
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    if (span.to <= span.from) continue;
    rest.push({ from, to: Math.min(span.from, whole.to) });
    from = Math.max(from, span.to);
  }
  return [...rest, { from, to: whole.to }].filter((span) => span.to > span.from);
}

/** The parts of `whole` that any of `spans` covers, apart and in order. */
export function covered(spans: Span[], whole: Span): Span[] {
  return outside(outside(spans, whole), whole);
}
