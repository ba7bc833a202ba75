// What package.json declares, so that no list is kept twice.
import manifest from "../package.json";

export const LANGUAGES = manifest.activationEvents.map((event) => event.replace("onLanguage:", ""));

export const SETTINGS = manifest.contributes.configuration
  .flatMap((section) => Object.entries(section.properties) as [string, { scope?: string }][])
  .map(([id, { scope }]) => ({ name: id.replace("sapflow.", ""), isUserOnly: scope === "machine" }));
