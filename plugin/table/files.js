import { h } from "../common/element.js";

/**
 * @param {import("../common/element.js").Attributes} [attributes] of the file input
 * @returns {Promise<File[]>}
 */
export function chooseFiles(attributes) {
  return new Promise((resolve) => {
    const input = h("input", { type: "file", ...attributes, onchange: () => resolve([...(input.files ?? [])]) });
    input.click();
  });
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function dataUri(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * As `convert` takes them.
 * @param {File[]} files
 */
export const uploads = (files) =>
  Promise.all(files.map(async (file) => ({ name: file.name, data: (await dataUri(file)).split(",")[1] ?? "" })));

/**
 * @param {string} name
 * @param {unknown} value
 */
export function download(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
