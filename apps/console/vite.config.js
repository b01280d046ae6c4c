import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  base: '/console/',
  resolve: { conditions: ['ninegate-source', ...defaultClientConditions] },
  // Every address outside the console is the API's.
  server: { proxy: process.env.NINEGATE_GATEWAY_URL ? { '^/(?!console/)': process.env.NINEGATE_GATEWAY_URL } : {} },
  build: {
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      checks: { pluginTimings: false, moduleLevelDirective: false },
      // The contracts also parse play specs, which would bring a YAML library along.
      treeshake: { moduleSideEffects: [{ test: /\/(packages\/contracts|node_modules\/yaml)\//, sideEffects: false }] },
    },
  },
});
