// Popovers and dialogs are drawn outside the app's element, which alone knows whether the theme is light or dark.
// This copies that to the whole document, so that the palette's variables are right in them too.

import markup from "./markup.json" with { type: "json" };

// A block, because this runs again on each page, and not as a module.
{
  const app = document.querySelector(markup.app);
  const { style } = document.documentElement;
  if (app && !style.colorScheme) {
    const copyScheme = () => (style.colorScheme = getComputedStyle(app).colorScheme);
    new MutationObserver(copyScheme).observe(app, { attributeFilter: ["class"] });
    copyScheme();
  }
}
