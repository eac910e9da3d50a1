// Takes from a file of `.storage` only the fields that the check reads. They are in webapp/homes/storage_fields.py.

import { blankField } from "./blanking.js";

const UNIQUE_ID = /\bunique_id["']?\s*:\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^\n,}]*))/g;

// Lists the unique ids that are written in these YAML texts.
export function listUniqueIds(texts) {
  const ids = new Set();
  for (const text of texts) {
    for (const [, ...spellings] of text.matchAll(UNIQUE_ID)) ids.add(spellings.join("").trim());
  }
  return ids;
}

export function cleanStorage(name, text, writtenIds, rules) {
  try {
    const { data } = JSON.parse(text);
    if (name === rules.configEntries) {
      return JSON.stringify({ data: { entries: data.entries.map((entry) => pickOfEntry(entry, rules)) } }, blankField);
    }
    return JSON.stringify({ data: pick(data, rules.storageFields[name]) }, function (key, value) {
      if (key !== "unique_id") return value;
      return rules.platformsFoundById.includes(this.platform) || writtenIds.has(String(value)) ? value : undefined;
    });
  } catch {
    return "This was not valid JSON.";
  }
}

function pick(value, fields) {
  if (fields === true) return value;
  if (Array.isArray(value)) return value.map((item) => pick(item, fields));
  if (!value || typeof value !== "object") return undefined;
  const picked = [];
  for (const [key, inner] of Object.entries(value)) {
    const innerFields = Object.hasOwn(fields, key) ? fields[key] : fields["*"];
    if (innerFields) picked.push([key, pick(inner, innerFields)]);
  }
  return Object.fromEntries(picked);
}

function pickOfEntry(entry, rules) {
  const fields = [...rules.fieldsOfAnEntry];
  if (rules.helperDomains.includes(entry.domain)) fields.push(...rules.fieldsOfAHelper);
  return Object.fromEntries(fields.map((field) => [field, entry[field]]));
}
