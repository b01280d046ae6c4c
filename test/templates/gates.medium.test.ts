import { listTemplates, templateFiles } from '@ninegate/authoring';
import { Harness } from '@ninegate/harness';
import { afterAll, beforeAll, expect, it } from 'vitest';

let harness;
beforeAll(async () => void (harness = await Harness.start({ chromium: process.env.NINEGATE_CHROMIUM })));
afterAll(() => harness.close());

const cases = listTemplates().map(({ name }, index) => [name, index % 2 === 0 ? 'en' : 'zh']);

it.each(cases)('the %s template passes every gate with no finding, in %s', async (name, language) => {
  const { verdict } = await harness.verify({ files: await templateFiles(name, { language }), mode: 'full', seed: 1 });
  expect(verdict.gates.filter(({ status, findings }) => status !== 'passed' || findings.length > 0)).toEqual([]);
  expect(verdict.gates).toHaveLength(14);
});
