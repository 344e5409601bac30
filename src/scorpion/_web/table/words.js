// The scripts' words, from the library's catalogue and from the host. The server sends all others.

/** @import { State } from "./protocol.js" */

/** @typedef {(text: string, fields?: Record<string, string | number>) => string} Translate */
/** @typedef {{ tr: Translate, language: string, languages: string[], isAsked: boolean }} Words */

/** @typedef {Map<string, Record<string, string>>} Catalogues By language, then by message. */

const LONGEST_NUMBER_SHOWN = 9;
const CUSTOM_WORDS_SECONDS = 10;

/** @type {Promise<Catalogues> | undefined} */
let catalogues;

/** @param {string} name A file beside this one. */
export async function fetchBeside(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return response;
}

/** Return the host's own words. The game goes on without them if their file is missing or bad. */
async function fetchCustomWords() {
  // A static site has the table inside a folder that is named for the export.
  const site = new URL("..", import.meta.url).href.replace(/app-[0-9a-f]{12}\/$/, "");
  const signal = AbortSignal.timeout(CUSTOM_WORDS_SECONDS * 1000);
  try {
    const response = await fetch(`${site}custom-words.json`, { cache: "no-cache", signal });
    return response.ok ? Object.entries(await response.json()) : [];
  } catch (error) {
    console.warn(`custom-words.json is not used: ${error}`);
    return [];
  }
}

async function loadCatalogues() {
  const [ours, custom] = await Promise.all([
    fetchBeside("words.json").then((file) => file.json()),
    fetchCustomWords(),
  ]);
  /** @type {Catalogues} */
  const all = new Map(Object.entries(ours));
  for (const [name, words] of custom) {
    try {
      const [language] = Intl.getCanonicalLocales(name.replaceAll("_", "-"));
      const texts = Object.entries(words).filter(([, text]) => text && typeof text === "string");
      all.set(language, { ...all.get(language), ...Object.fromEntries(texts) });
    } catch (error) {
      console.warn(`"${name}" in custom-words.json is not used: ${error}`);
    }
  }
  return all;
}

/**
 * Return the languages that match a tag, best first. For `pt-BR` they can be `pt-BR` and `pt`.
 * @param {string} tag
 * @param {string[]} languages
 */
function matchingLanguages(tag, languages) {
  const wanted = `${tag.toLowerCase().replaceAll("_", "-")}-`;
  const matches = languages.filter((name) => wanted.startsWith(`${name.toLowerCase()}-`));
  return matches.sort((one, other) => other.length - one.length);
}

/**
 * @param {readonly string[]} wanted Such as `de-AT`, best first. With none of them, it is English.
 * @returns {Promise<Words>}
 */
export async function loadWords(wanted) {
  catalogues ??= loadCatalogues();
  catalogues.catch(() => {
    catalogues = undefined;
  });
  const all = await catalogues;
  const languages = [...all.keys()];
  const [found] = wanted.flatMap((tag) => matchingLanguages(tag, languages));
  const language = found ?? "en";
  const sources = [...matchingLanguages(language, languages), "en"];
  /** @type {Translate} */
  const tr = (text, fields = {}) => {
    const translated = sources.map((name) => all.get(name)?.[text]).find(Boolean) ?? text;
    return translated.replace(/{(\w+)}/g, (field, name) => String(fields[name] ?? field));
  };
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
    loaded: short || tr("Saved or shared game"),
  }[kind];
}
