// Picks from a folder what smarthome/configuration/ reads, and nothing else. `rules` are in webapp/homes/upload_rules.py.

import { blankCredentials } from "./blanking.js";
import { dropComments } from "./comments.js";
import { escapes, findDirectory, isHidden, normalise, toPrefix } from "./folder.js";
import { replaceKeypadCodes } from "./keypad-codes.js";
import { Refusal } from "./refusal.js";
import { cleanStorage, listUniqueIds } from "./storage.js";

const INCLUDE = /(?<![^\s[{,])!include(_dir_\w+)?\s+(?:"([^"]*)"|'([^']*)'|((?:[^\s,\]}#]|[ #](?![ #]))+))/g;
const TEMPLATE_FILE = /\.(jinja2?|j2)$/;
const OTHER_PROGRAMS = /(^|\/)(esphome|zigbee2mqtt)[^/]*\//i;
const KEYS_OF_OTHER_PROGRAMS = /^(esphome|substitutions|wifi|serial):\s*\n\s+\w/m;
// An included file that is not sent, such as a text that may hold a key, must not seem to be missing.
const STAND_IN = "!secret withheld\n";

// Returns a map from paths to the texts to send.
export async function selectFromFolder(folder, rules) {
  const mainFiles = await findMainFiles(folder, rules);
  if (mainFiles.length > 1) {
    // The server names them, and asks for one.
    return new Map(mainFiles.map((path) => [path, rules.signsOfHomeAssistant[0]]));
  }
  const [mainFile] = mainFiles;
  const selection = new Selection(mainFile ? folder.enter(findDirectory(mainFile)) : folder, rules);
  if (mainFile) await selection.addWithIncludes(rules.mainFile);
  else await selection.addAllYaml();
  if (!selection.texts.size) return selection.texts;
  await selection.addWhatLiesBeside();
  selection.texts = new Map(replaceKeypadCodes([...selection.texts]));
  await selection.addStorage();
  return selection.texts;
}

// Returns the names and texts to send of files that were chosen one by one. Two of them can share a name.
export async function selectFromFiles(folders, rules) {
  const texts = [];
  for (const folder of folders) {
    const [name] = folder.paths;
    if (isSecret(name, rules)) continue;
    const text = isYaml(name, rules) ? await folder.read(name, rules.maxFileBytes) : null;
    if (text === null) throw new Refusal("notYaml", name);
    if (!isOfOtherProgram(text, rules)) texts.push([name, blankCredentials(dropComments(text))]);
  }
  return replaceKeypadCodes(texts);
}

async function findMainFiles(folder, rules) {
  const candidates = folder.list("").filter((path) => path.split("/").at(-1) === rules.mainFile);
  for (let depth = 1; depth <= rules.mainFileDepth; depth++) {
    const found = [];
    for (const path of candidates.filter((candidate) => candidate.split("/").length === depth)) {
      const text = await folder.read(path, rules.maxFileBytes);
      if (depth === 1 ? !isOfOtherProgram(text, rules) : hasSignOfHomeAssistant(text, rules)) found.push(path);
    }
    if (found.length) return found;
  }
  return [];
}

class Selection {
  texts = new Map();
  #length = 0;

  constructor(folder, rules) {
    this.folder = folder;
    this.rules = rules;
  }

  async addWithIncludes(path) {
    if (this.texts.has(path) || isSecret(path, this.rules)) return;
    const isReadable = isYaml(path, this.rules) || TEMPLATE_FILE.test(path);
    if (!isReadable || isHidden(path) || OTHER_PROGRAMS.exec(path)?.index === 0) {
      if (this.folder.openers.has(path) && !isHidden(path)) this.#add(path, STAND_IN);
      return;
    }
    const text = await this.folder.read(path, this.rules.maxFileBytes);
    if (text === null) return;
    this.#add(path, blankCredentials(TEMPLATE_FILE.test(path) ? text : dropComments(text)));
    for (const included of this.#listIncluded(path, text)) await this.addWithIncludes(included);
  }

  async addAllYaml() {
    for (const path of this.folder.list("")) {
      if (!isYaml(path, this.rules) || isSecret(path, this.rules) || OTHER_PROGRAMS.test(path)) continue;
      const text = await this.folder.read(path, this.rules.maxFileBytes);
      if (!isOfOtherProgram(text, this.rules)) await this.addWithIncludes(path);
    }
  }

  async addWhatLiesBeside() {
    const { folder, rules } = this;
    for (const path of folder.list("blueprints")) {
      if (isYaml(path, rules)) await this.addWithIncludes(path);
    }
    for (const path of folder.list(rules.macroFolder)) {
      if (path.endsWith(".jinja")) await this.addWithIncludes(path);
    }
    for (const path of folder.list(rules.integrationFolder)) {
      const isManifest = path.split("/").length === 3 && path.endsWith("/manifest.json");
      if (isManifest) this.#add(path, await folder.read(path, rules.maxFileBytes));
    }
  }

  async addStorage() {
    const { folder, rules } = this;
    const writtenIds = listUniqueIds(this.texts.values());
    for (const name of rules.storageFiles) {
      const text = await folder.read(`.storage/${name}`, rules.maxStorageBytes);
      if (text !== null) this.#add(`.storage/${name}`, cleanStorage(name, text, writtenIds, rules));
    }
  }

  #add(path, text) {
    this.texts.set(path, text);
    this.#length += text.length;
    if (this.texts.size > this.rules.maxFiles || this.#length > this.rules.maxTotalBytes) {
      throw new Refusal("pastLimit", path);
    }
  }

  // The server refuses an include that leads out of the folder, so here it is only passed over.
  #listIncluded(path, text) {
    const ownFolder = new RegExp(this.rules.ownFolder);
    const included = [];
    for (const [, isDirectory, ...spellings] of dropUnfollowedLines(text, this.rules).matchAll(INCLUDE)) {
      const target = spellings.find((spelling) => spelling !== undefined).trim();
      const base = target.startsWith("/") ? "" : toPrefix(findDirectory(path));
      const resolved = normalise(base + target.replace(ownFolder, ""));
      if (escapes(resolved)) continue;
      included.push(...(isDirectory ? this.#listDirectory(resolved) : [resolved]));
    }
    return included;
  }

  #listDirectory(directory) {
    const paths = this.folder.list(directory).filter((path) => !isSecret(path, this.rules));
    for (const path of paths) this.folder.requireNoLink(path);
    const files = paths.filter((path) => path.endsWith(".yaml"));
    // One without YAML must not seem to be missing.
    if (!files.length && this.folder.hasDirectory(directory)) this.#add(`${directory}/`, "");
    return files;
  }
}

// Drops comments, and what stands under the keys that only decide how Home Assistant looks.
function dropUnfollowedLines(text, rules) {
  const kept = [];
  let skippedColumn = Infinity;
  for (const written of text.split(/\r\n|\r|\n/)) {
    const line = written.replace(/(^|\s)#.*/, "");
    const column = line.search(/\S/);
    if (column === -1 || column > skippedColumn) continue;
    const isLooks = rules.keysOfLooks.some((key) => line.startsWith(`${key}:`, column));
    skippedColumn = isLooks ? column : Infinity;
    if (!isLooks) kept.push(line);
  }
  return kept.join("\n");
}

const isSecret = (path, rules) => new RegExp(rules.secretFiles, "i").test(path);
const isYaml = (path, rules) => rules.yamlEndings.some((ending) => path.toLowerCase().endsWith(ending));
const hasSignOfHomeAssistant = (text, rules) => rules.signsOfHomeAssistant.some((sign) => text.includes(sign));

function isOfOtherProgram(text, rules) {
  const isHomeAssistants = rules.signsOfHomeAssistant.some((sign) => new RegExp(`^\\s*${sign}`, "m").test(text));
  return KEYS_OF_OTHER_PROGRAMS.test(text) && (!isHomeAssistants || /^packages:/m.test(text));
}
