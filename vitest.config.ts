import { defineConfig } from 'vitest/config';

const conditions = ['ninegate-source', 'node'];
const rooms = '{apps,packages,test}/**';

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  // Test files are outside every tsconfig, so Nest's decorators are switched on here.
  oxc: {
    decorator: { legacy: true, emitDecoratorMetadata: true },
    typescript: { removeClassFieldsWithoutInitializer: true },
    assumptions: { setPublicClassFields: true },
  },
  test: {
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          name: 'small',
          include: [`${rooms}/*.test.ts`],
          exclude: ['**/node_modules/**', '**/*.{medium,system}.test.ts'],
          isolate: false,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'real',
          include: [`${rooms}/*.{medium,system}.test.ts`],
          globalSetup: 'test/support/global-setup.ts',
          testTimeout: 240_000,
          hookTimeout: 240_000,
        },
      },
    ],
  },
});
