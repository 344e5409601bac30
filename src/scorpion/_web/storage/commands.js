// What both backends need to know about the commands.

/** These commands run a search, which can take seconds. */
export const SEARCH_COMMANDS = "hint odds finish verdict take_back solution review new".split(" ");
