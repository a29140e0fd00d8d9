// The mode, level and speed, which are remembered where localStorage allows.

const SETTINGS_KEY = 'ampgen.tron.settings';

export const settings = { versus: true, hard: false, slow: false };

try {
  const stored = JSON.parse(localStorage.getItem(SETTINGS_KEY) ?? '{}');
  for (const name of /** @type {const} */ (['versus', 'hard', 'slow'])) settings[name] = Boolean(stored[name] ?? settings[name]);
} catch {
  // The defaults stand.
}

/** @param {Partial<typeof settings>} change */
export const changeSettings = (change) => {
  Object.assign(settings, change);
  try {
    localStorage.setItem(SETTINGS_KEY, JSON.stringify(settings));
  } catch {
    // They last for the visit.
  }
};
