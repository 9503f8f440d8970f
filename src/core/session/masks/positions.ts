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
  // A password flag after a user flag.
  / -[uUD] ?[^\s"]{1,80} (?:[^\n"]{0,80}? )?-[pPw] ["']?(?![\d:]+\b)([^\s"'\\-][^\s"'\\]*)/dg,
  // A user and a password as a pair: in prose, and as the last two arguments of a call.
  /(?:log ?in|cred(?:ential)?s|account|user\w* ?\/ ?pass\w*|sqlplus)(?:\**:\**| with| as| are| is)? [`"']?[\w.@+-]{1,64}[`"']?(?: \/ |(?<=(?:plus|[:*]|with|as|are) \S+)\/)[`"']?([^\s"'`\\/@,]{4,}?)\.?(?=[\s"'`@,]|$)/dgi,
  /(?:auth\w*(?: ?[=:] ?)?|login|sign_?in|credentials?|connection)[([](?:[^\n(),]{1,200}, ?){1,3}["']([^\n'"\\]+)["'][)\]]/dgi,
  /(?:IDENTIFIED (?:WITH \w+ )?BY |SecureString )["']([^\n'"\\]+)["']/dgi,
  // The word before its name.
  / as (?:the|my|your|a) (?:\w+ )?pass(?:word|phrase)(?<=(?:[uU]se|[eE]nter|[tT]ype|[tT]ry|with) ["'`]?([^\s"'`]{6,64})["'`]? as .{10,40})/dg,
];

/** Its last line can be too short to look random. */
const PRIVATE_KEY = /PRIVATE KEY(?: BLOCK)?-----\s*([\w+/=]{16}[\w+/=\s]*[\w+/=])/dg;

/** A quick filter for `POSITIONS`: each match is near one of these or a secret's name, also in a text with escapes. */
export const POSITION_KEYWORD =
  /@[\w[]| -[upadw]| --(?:proxy-)?user|:(?:\d{4,5}|\*):|log ?in|sign_?in|cred|account|auth|connection|passw|sqlplus|identified|securestring|sudo -s/gi;

export function* positionalSecrets(flat: UnescapedText): Iterable<SecretMatch> {
  for (const pattern of [...POSITIONS, PRIVATE_KEY]) {
    const kind = pattern === PRIVATE_KEY ? 'private key' : 'password';
    for (const { 1: value = '', indices } of flat.text.matchAll(pattern)) {
      if (indices?.[1] && !isPlaceholder(value)) yield { kind, ...flat.rawRange(...indices[1]) };
    }
  }
}
