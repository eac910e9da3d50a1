// The form that uploads a configuration. With this script it takes a folder too, and sends only what the check needs.

import { Folder } from "./folder.js";
import { Refusal } from "./refusal.js";
import { selectFromFiles, selectFromFolder } from "./selection.js";
import { listZip, writeZip } from "./zip.js";

const BUSY = 503;
const MAX_TRIES = 20;
const RETRY_MILLISECONDS = 3000;

const form = document.getElementById("upload");
const rules = JSON.parse(form.dataset.rules);
const folderInput = document.getElementById("upload-folder");
const filesInput = form.elements.automations;
const status = document.getElementById("upload-status");
const fileList = document.getElementById("upload-files");
const errorBox = document.getElementById("upload-error");

// A promise of the files to send. It gives null if the choice was refused.
let prepared = null;
let isSending = false;

for (const part of form.querySelectorAll("[data-with-script]")) part.hidden = false;
folderInput.addEventListener("change", () => choose(folderInput, filesInput));
filesInput.addEventListener("change", () => choose(filesInput, folderInput));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  try {
    await sendWhenReady();
  } catch {
    showError(rules.words.failed);
  }
  isSending = false;
});

function choose(input, otherInput) {
  otherInput.value = "";
  form.classList.toggle("has-folder", folderInput.files.length > 0);
  clearErrors();
  fileList.hidden = true;
  status.textContent = input.files.length ? rules.words.reading : "";
  prepared = null;
  if (!input.files.length) return;

  const prepare = input === folderInput ? prepareFolder : prepareFiles;
  // Only the latest choice may speak.
  const own = prepare([...input.files]).then(
    (upload) => {
      if (prepared === own) showReady(upload);
      return upload.files;
    },
    (error) => {
      const isRefusal = error instanceof Refusal;
      if (prepared === own) showError(isRefusal ? fill(error.wording, { name: error.file }) : rules.words.failed);
      return null;
    },
  );
  prepared = own;
}

async function prepareFolder(files) {
  const [name] = files[0].webkitRelativePath.split("/");
  const folder = Folder.fromFiles(files, (file) => file.webkitRelativePath.slice(name.length + 1));
  return pack(await selectFromFolder(folder, rules), name, files.length);
}

async function prepareFiles(files) {
  const zip = files.find((file) => file.name.toLowerCase().endsWith(".zip"));
  if (zip && files.length > 1) throw new Refusal("notAlone", zip.name);
  if (zip) {
    const folder = new Folder(await listZip(zip));
    return pack(await selectFromFolder(folder, rules), zip.name, folder.paths.filter(isFile).length);
  }
  if (files.every((file) => /\.json$/i.test(file.name))) throw new Refusal("isJson", files[0].name);
  const folders = files.map((file) => Folder.fromFiles([file], () => file.name));
  const texts = await selectFromFiles(folders, rules);
  if (!texts.length || texts.length > rules.maxFilesChosen) return pack(new Map(texts), files[0].name, files.length);
  const cleaned = texts.map(([name, text]) => new File([text], name));
  const paths = cleaned.map((file) => file.name);
  return requireWithinLimit({ name: rules.words.yourChoice, files: cleaned, paths, total: files.length });
}

async function pack(texts, name, total) {
  if (!texts.size) throw new Refusal("nothing", name);
  const zip = new File([await writeZip(texts)], name.replace(/(\.zip)?$/i, ".zip"));
  const paths = [...texts.keys()].filter(isFile).sort();
  return requireWithinLimit({ name: `“${name}”`, files: [zip], paths, total });
}

function isFile(path) {
  return !path.endsWith("/");
}

function requireWithinLimit(upload) {
  if (new Blob(upload.files).size > rules.maxUploadBytes) throw new Refusal("tooMuch");
  return upload;
}

async function sendWhenReady() {
  // A browser can fill the field again after Back, and then there was no change to hear.
  if (!prepared || !errorBox.hidden) {
    if (folderInput.files.length) choose(folderInput, filesInput);
    else choose(filesInput, folderInput);
  }
  if (!prepared) return showError(rules.words.unchosen);
  const files = await prepared;
  if (!files) return;

  const fields = new FormData();
  fields.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  for (const file of files) fields.append(filesInput.name, file);
  const response = await postUntilTaken(fields);
  // The redirect is not followed here, so that the page which the browser opens still gets the server's message.
  if (response.type === "opaqueredirect") return location.assign(form.dataset.done);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const problem = page.getElementById(`${filesInput.id}_error`) ?? page.querySelector("main h1 + p");
  showError(response.status === 403 || !problem ? rules.words.failed : problem.textContent);
}

async function postUntilTaken(fields) {
  // Sent as plain bytes, the request can be read in the browser's developer tools, as one with files cannot.
  const encoded = new Response(fields);
  const headers = { "Content-Type": encoded.headers.get("Content-Type") };
  const body = await encoded.arrayBuffer();
  for (let tries = 1; ; tries++) {
    status.textContent = rules.words.sending;
    const response = await fetch(form.action, { method: "POST", headers, body, redirect: "manual" });
    if (response.status !== BUSY || tries === MAX_TRIES) return response;
    status.textContent = rules.words.busy;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

function showReady({ name, paths, total }) {
  status.textContent = fill("ready", { name, count: paths.length, total });
  const items = paths.map((path) => Object.assign(document.createElement("li"), { textContent: path }));
  fileList.querySelector("ul").replaceChildren(...items);
  fileList.hidden = false;
}

function showError(message) {
  status.textContent = "";
  errorBox.querySelector("p").textContent = message;
  errorBox.hidden = false;
  errorBox.focus();
}

function clearErrors() {
  for (const box of form.querySelectorAll(".errors, .error")) box.hidden = true;
}

function fill(wording, values) {
  return rules.words[wording].replace(/\{(\w+)\}/g, (_placeholder, name) => values[name]);
}
