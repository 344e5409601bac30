// The scripts' words, from the library's catalogue. The server sends all others.

/** @import { State } from "./protocol.js" */

/** @typedef {(text: string, fields?: Record<string, string | number>) => string} Translate */
/** @typedef {{ tr: Translate, language: string, languages: string[], isAsked: boolean }} Words */

const LONGEST_NUMBER_SHOWN = 9;

/** @type {Promise<Record<string, Record<string, string>>> | undefined} */
let catalogues;

/** @param {string} name A file beside this one. */
export async function fetchBeside(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return response;
}

/**
 * @param {readonly string[]} wanted Such as `de-AT`, best first. With none of them, it is English.
 * @returns {Promise<Words>}
 */
export async function loadWords(wanted) {
  catalogues ??= fetchBeside("words.json").then((file) => file.json());
  catalogues.catch(() => {
    catalogues = undefined;
  });
  const all = await catalogues;
  const languages = Object.keys(all);
  const found = wanted
    .map((name) => name.split("-")[0].toLowerCase())
    .find((name) => languages.includes(name));
  const language = found ?? "en";
  /** @type {Translate} */
  const tr = (text, fields = {}) =>
    (all[language][text] ?? text).replace(/{(\w+)}/g, (_, name) => String(fields[name]));
  return { tr, language, languages, isAsked: Boolean(found) };
}

/**
 * @param {string} date Such as `2027-01-31`.
 * @param {string} language
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const dayName = (date, language, parts = { day: "numeric", month: "short" }) =>
  new Date(date).toLocaleDateString(language, { ...parts, timeZone: "UTC" });

/**
 * @param {Pick<State, "kind" | "date"> & { number?: string | null }} deal
 * @param {Words} words
 */
export function dealName({ kind, date, number }, { tr, language }) {
  const short = number && number.length <= LONGEST_NUMBER_SHOWN && tr("Deal {number}", { number });
  return {
    winnable: tr("Winnable deal"),
    easy: tr("Easy deal"),
    medium: tr("Medium deal"),
    hard: tr("Hard deal"),
    any: tr("Random deal"),
    daily: tr("Daily deal, {day}", { day: date ? dayName(date, language) : "" }),
    numbered: short || tr("Numbered deal"),
    loaded: short || tr("Shared deal"),
  }[kind];
}
