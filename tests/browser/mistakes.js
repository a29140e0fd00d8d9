// The ways in which an address goes wrong. Each takes a path without its leading slash.

export const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

export const pick = (items, random) => items[Math.floor(random() * items.length)];
const split = (path) => path.match(/^(.*?)([^/]*?)(\/|\.html)?$/).slice(1, 4).map((part) => part ?? '');

export const MISTAKES = {
  typo(path, random) {
    const [folder, name, end] = split(path);
    const stem = folder + name;
    const at = Math.floor(random() * stem.length);
    const letter = pick('abcdefghijklmnopqrstuvwxyz', random);
    const [before, own, next, after] = [stem.slice(0, at), stem[at], stem[at + 1] ?? '', stem.slice(at + 2)];
    return before + pick([next, letter + next, own + letter + next, next + own], random) + after + end;
  },
  case: (path, random) => pick([path.toUpperCase(), path.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())], random),
  extension: (path, random) => split(path).slice(0, 2).join('') + pick(['', '/', '.html', '.htm', '.php', '.aspx', '.md', '/index.php'], random),
  'moved folder'(path, random) {
    const [folder, name, end] = split(path);
    const parts = folder.split('/').slice(0, -1);
    const at = Math.floor(random() * parts.length);
    parts.splice(at, ...pick([[1], [1, 'archive'], [0, 'docs'], [0, '2019', '04']], random));
    return [...parts, name].join('/') + end;
  },
  'cut-off end': (path, random) => path.length > 12 && path.slice(0, -2 - Math.floor(random() * 6)),
  punctuation: (path, random) => path + pick(['.', ',', ')', ').', '!', '%22', '%3E', ';', '%20', '%E2%80%A6'], random),
};

export const JUNK = `wp-login.php wp-admin/ wp-admin/install.php wp-admin/setup-config.php blog/wp-login.php wp-content/plugins/x/readme.txt
  wordpress/ xmlrpc.php .env .env.local .git/config .git/HEAD .aws/credentials .DS_Store .well-known/security.txt admin admin/login
  administrator/index.php phpmyadmin/ phpinfo.php info.php test.php shell.php config.php config.json backup.zip backup.sql db.sql
  cgi-bin/test.cgi vendor/phpunit/phpunit/src/Util/PHP/eval-stdin.php actuator/health server-status favicon.ico apple-touch-icon.png
  ads.txt robots.txt sitemap_index.xml static/js/main.js.map images/logo.png asdfghjkl qwerty/uiop xkqzj 9f86d081884c7d65 undefined
  boaform/admin/formLogin owa/auth/logon.aspx autodiscover/autodiscover.xml HNAP1 solr/admin/info/system manager/html`.split(/\s+/);
