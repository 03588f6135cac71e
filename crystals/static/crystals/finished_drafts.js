// Drops this browser's copy of each draft that the page names in <meta name="finished-draft">.
import { forget } from "../accounts/device_drafts.js";

for (const { content } of document.querySelectorAll("meta[name=finished-draft]")) forget(content);
