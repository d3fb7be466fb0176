import { paths } from '../../web/src/lib/paths';

/** By file name: the demo's user, the page, and optionally `onPhone` and `prepare(page)`. */
export const SHOTS = {
  overview: {
    user: 'admin',
    path: paths.home,
    prepare: (page) => page.getByText(/\d on the map/).waitFor(),
  },
};
