// The server's bearer token, kept until the tab closes.

import { fieldsOf, find, onSubmit } from "./dom.js";

const KEY = "givens-token";
const dialog = find("#token", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);

/** The open prompt, which all waiting requests share. @type {Promise<boolean> | undefined} */
let asking;

onSubmit(form, () => {
  sessionStorage.setItem(KEY, fieldsOf(form).token ?? "");
  dialog.close("given");
});

export const savedToken = () => sessionStorage.getItem(KEY);

export const forgetToken = () => sessionStorage.removeItem(KEY);

/** Resolves to whether the editor gave a token. */
export function askForToken() {
  asking ??= new Promise((resolve) => {
    find(".warning", HTMLElement, dialog).hidden = !savedToken();
    forgetToken();
    form.reset();
    dialog.returnValue = "";
    dialog.showModal();
    dialog.onclose = () => {
      asking = undefined;
      resolve(dialog.returnValue === "given");
    };
  });
  return asking;
}
