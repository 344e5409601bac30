// Starts the page that `scorpion web` serves. An exported site uses loader.js instead.

import { start } from "../page/main.js";
import { serverBackend } from "../storage/server-backend.js";

const response = await fetch("config.json");
await start(serverBackend(await response.json()));
