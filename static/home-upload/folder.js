// The files that a person has chosen, in a folder, in a zip or one by one. A file is opened only when it is asked for.

import { Refusal } from "./refusal.js";

export class Folder {
  // `openers` maps each path to a function that returns the file's stream. A directory's path ends in "/".
  constructor(openers) {
    this.openers = new Map();
    for (const [name, open] of openers) {
      const path = normalise(name);
      if (escapes(path)) throw new Refusal("escapes", name);
      if (path) this.openers.set(name.endsWith("/") ? `${path}/` : path, open);
    }
    this.paths = [...this.openers.keys()].sort();
  }

  static fromFiles(files, pathOf) {
    return new Folder([...files].map((file) => [pathOf(file), () => file.stream()]));
  }

  // Returns one directory as a folder of its own.
  enter(directory) {
    const prefix = toPrefix(directory);
    const inside = [...this.openers].filter(([path]) => path.startsWith(prefix));
    return new Folder(inside.map(([path, open]) => [path.slice(prefix.length), open]));
  }

  // Lists the files under a directory. As in Home Assistant, whatever begins with a dot is left out.
  list(directory) {
    this.requireNoLink(directory);
    const prefix = toPrefix(directory);
    const files = this.paths.filter((path) => path.startsWith(prefix) && !path.endsWith("/"));
    return files.filter((path) => !isHidden(path.slice(prefix.length)));
  }

  hasDirectory(directory) {
    return this.paths.some((path) => path.startsWith(`${directory}/`));
  }

  // Returns a file's text, or null if there is no such file.
  async read(path, limit) {
    this.requireNoLink(path);
    const open = this.openers.get(path);
    if (!open) return null;
    try {
      return decode(await readWithin(await open(), limit, path));
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal("unreadable", path);
    }
  }

  requireNoLink(path) {
    for (let part = path; part; part = findDirectory(part)) {
      if (this.openers.get(part)?.isLink) throw new Refusal("link", path);
    }
  }
}

// Stops at the limit, so that an archive bomb is never unpacked.
async function readWithin(stream, limit, path) {
  const reader = stream.getReader();
  const chunks = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > limit) {
      await reader.cancel();
      throw new Refusal("tooLarge", path);
    }
    chunks.push(chunk.value);
  }
  return chunks.length === 1 ? chunks[0] : new Uint8Array(await new Blob(chunks).arrayBuffer());
}

// Editors on Windows also save as UTF-16 or in the system's code page.
function decode(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function normalise(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

export const escapes = (path) => /^(\.\.(\/|$)|\/|[A-Za-z]:\/)/.test(path);
export const isHidden = (path) => /(^|\/)\./.test(path);
export const findDirectory = (path) => path.split("/").slice(0, -1).join("/");
export const toPrefix = (directory) => (directory ? `${directory}/` : "");
