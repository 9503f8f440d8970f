import type { UnescapedText } from './unescaped-text';
import type { SecretMatch } from './values';
import { isPlaceholder } from './words';

/** Places where a password has no name and need not look random. The group is the password. */
const POSITIONS: RegExp[] = [
  /:\/\/[^\s:/?#"'<>[]{0,256}:(?!\d*[/?])([^\s/"<>\\]{1,1024}|[^\s"<>\\@]{1,256})@[\w[]/dg,
  /@tcp\((?<=:([^\s:"'\\]{1,256})@tcp\()/dg,
  // A line of `.pgpass`.
  /:(?:\d{4,5}|\*):[\w*-]+:[a-zA-Z][\w.-]*:([^\s"\\]+)/dg,
  / (?:-u|--user|--proxy-user)[ =]?["']?(?!\d+:\d+\s)[\w.@+-]{0,256}:([^\s"'\\]+)/dg,
  /\b(?:(?:mysql\w{0,8}|mariadb)[^\n"]{0,200}? -p|(?:sshpass|mongo\w{0,8}|(?:docker|podman|az|oc) login)[^\n"]{0,200}? -p |(?:sqlcmd|bcp|mosquitto_\w+|zip)[^\n"]{0,200}? -P |redis-cli[^\n"]{0,200}? -a |ldap[a-z]{1,8}[^\n"]{0,200}? -w |htpasswd -\w*b\w* \S+ \S+ )["']?([^\s"'\\-][^\s"'\\]*)/dg,
  /\becho (?:-n )?["']?(?:\w+:)?([^\s"'\\]+)["']? \| (?:sudo -S|[^\n"|]{0,200}?passw)/dg,
  /(?:IDENTIFIED (?:WITH \w+ )?BY |SecureString |(?:auth ?= ?|Auth|[lL]ogin|Credentials?)\(["'][^\n"']{0,200}["'], ?)["']([^\n'"\\]+)["']/dg,
];

/** Its last line can be too short to look random. */
const PRIVATE_KEY = /PRIVATE KEY(?: BLOCK)?-----\s*([\w+/=]{16}[\w+/=\s]*[\w+/=])/dg;

export function* positionalSecrets(flat: UnescapedText): Iterable<SecretMatch> {
  for (const pattern of [...POSITIONS, PRIVATE_KEY]) {
    const kind = pattern === PRIVATE_KEY ? 'private key' : 'password';
    for (const { 1: value = '', indices } of flat.text.matchAll(pattern)) {
      if (indices?.[1] && !isPlaceholder(value)) yield { kind, ...flat.rawRange(...indices[1]) };
    }
  }
}
