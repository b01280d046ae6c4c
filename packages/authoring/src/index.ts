export { addAssets, type AddedAssets } from './art/add-assets.js';
export { contactSheet } from './art/contact-sheet.js';
export { AssetRequest } from './art/request.js';
export { searchAssets, type AssetMatch } from './art/search.js';
export * from './derived.js';
export { searchDocs } from './docs/search.js';
export { listSkills, readSkill, type SkillSummary } from './docs/skills.js';
export { isKitPath, kitFiles } from './project/kit.js';
export {
  genreOf,
  listTemplates,
  projectFromFolder,
  templateFiles,
  type TemplateOptions,
  type TemplateSummary,
} from './project/templates.js';
