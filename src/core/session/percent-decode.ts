/** Like `decodeURIComponent`, but an invalid escape does not throw. */
export const percentDecode = (text: string): string =>
  [...new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).values()].join('');
