import { MAX_NICKNAME } from './settings';

/** The longest start of `text` within `limit` code points that splits no visible character. */
function startOf(text: string, limit: number): string {
  let start = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if ([...start, ...segment].length > limit) break;
    start += segment;
  }
  return start;
}

export function isTooLongForNickname(text: string): boolean {
  return [...text].length > MAX_NICKNAME;
}

/** A line's name as a config nickname: cut at a late space if there is one, else with an ellipsis. */
export function nicknameFor(lineName: string): string {
  if (!isTooLongForNickname(lineName)) return lineName;
  const start = startOf(lineName, MAX_NICKNAME);
  const words = start.slice(0, Math.max(0, start.lastIndexOf(' ')));
  return [...words].length > 20 ? words : `${startOf(lineName, MAX_NICKNAME - 3)}...`;
}

export function looksTruncated(nickname: string): boolean {
  return nickname.endsWith('...') || [...nickname].length === MAX_NICKNAME;
}
