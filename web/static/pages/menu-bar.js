// Runs on every page that has the menu bar.

import { acceptDroppedFiles } from "../components/file-drop.js";
import { setUpQuit } from "../components/host-controls.js";

acceptDroppedFiles();
setUpQuit();
