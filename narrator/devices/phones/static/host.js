// The host's page shares the seat's document, so that the host can play too. No other phone loads it.

import { recall } from "./page.js";

if (location.pathname === "/host" || recall("host_token")) import("./host-page.js");
