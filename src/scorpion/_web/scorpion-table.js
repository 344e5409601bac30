// This is the documented address of <scorpion-table>, at the top of a site.

export * from "./table/scorpion-table.js";
