/* A replay on the static site, which has no tools that need the server. */

import { startViewer } from "../board/viewer.js";
import "../replay/panels.js";

startViewer();
