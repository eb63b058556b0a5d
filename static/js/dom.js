// Small things that several scripts ask of the page.

// Not checkVisibility(), which iOS 16 lacks.
export const isVisible = (element) =>
  !element.closest("details:not([open]) > :not(summary)") && element.getClientRects().length > 0;

export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

// As htmx draws a reply: what is new is made to work, and every script that follows swaps hears of it.
export const draw = (target, text, swap = "innerMorph") => htmx.swap({ text, target, sourceElement: target, swap });

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
