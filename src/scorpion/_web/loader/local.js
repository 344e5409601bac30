// Starts the page that `scorpion web` serves. An export has loader.js in its place.

import { serverBackend } from "./backend.js";

const config = await (await fetch("config.json")).json();
const { start } = await import("./main.js");
await start(serverBackend(config));
