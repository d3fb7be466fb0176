import { describe, expect, it } from 'vitest';
import { STORED_FORMAT } from '#shared/system/stored-format';
import { readRelease, savedReleases, useUpgradedPortal } from '../support/released';
import { ask } from './ask';
import { answerBreaks } from './interface-breaks';

describe.each(savedReleases())('the data folder of release %s', (version) => {
  const portal = useUpgradedPortal(version);

  it("is brought to today's format", async () => {
    expect(await portal.storedItems('SYSTEM')).toContainEqual(
      expect.objectContaining({ sk: 'FORMAT', version: STORED_FORMAT }),
    );
  });

  it('gives the answers that the release gave', async () => {
    const saved = readRelease(version, 'answers.json');
    const questions = Object.keys(saved);
    const answers = await ask(portal, questions);
    const breaks = questions.flatMap((each) => answerBreaks(saved[each], answers[each], each));
    expect(breaks).toEqual([]);
  });
});
