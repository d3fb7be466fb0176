const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

/** Plain text as HTML, with its lines kept and its addresses made links. Cognito sends only HTML. */
export function textToHtml(text: string): string {
  return text
    .split(/(https?:\/\/[^\s<>"]+)/)
    .map(escapeHtml)
    .map((part, position) => (position % 2 ? `<a href="${part}">${part}</a>` : part))
    .join('')
    .replaceAll('\n', '<br>');
}

/** The reverse of `textToHtml`. */
export function htmlToText(html: string): string {
  const characters = new Map(Object.entries(ENTITIES).map(([plain, entity]) => [entity, plain]));
  return html
    .replaceAll('<br>', '\n')
    .replace(/<[^>]*>/g, '')
    .replace(/&\w+;/g, (entity) => characters.get(entity) ?? entity);
}
