/** The status and body of each read, by `EMAIL PATH`, all asked at one moment. */
export async function ask(portal, questions, at = Date.parse(portal.left.savedAt)) {
  const answers = {};
  for (const question of questions) {
    portal.clock.set(at);
    const [email, path] = question.split(' ');
    const { status, body } = await portal.request(email, 'GET', path);
    answers[question] = { status, body };
  }
  return answers;
}
