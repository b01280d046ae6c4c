import { cpSync } from 'node:fs';

/** The licences of the art and fonts travel with the built game. */
const credits = {
  name: 'credits',
  writeBundle({ dir }) {
    for (const path of ['credits.json', 'assets/licences']) cpSync(path, `${dir}/${path}`, { recursive: true });
  },
};

export default { base: './', plugins: [credits], build: { chunkSizeWarningLimit: 4000 } };
