library: Shell packages
packages: shelljs execa cross-spawn
sinks:
  - {names: shelljs.exec execa.(command|commandSync|execaCommand|execaCommandSync|shell) node-cmd.(run|runSync|get) sudo-prompt.exec ssh2.Client(|.on).exec node-ssh.NodeSSH.execCommand, threat: command-injection}
  - {names: &programs execa(|.execa|.sync|.execaSync) cross-spawn(|.sync|.spawn) Bun.spawn, threat: command-injection, args: [0, 1], argv: true, unless: &shell [{arg: [1.shell, 2.shell], equals: [true]}]}
  - {names: *programs, threat: command-injection, args: [0, 1.*], when: *shell}
  - {names: shelljs.(cat|rm|cp|mv|mkdir|ls), threat: path-traversal, args: "*"}
  - {names: simple-git(|.simpleGit).(clone|fetch|pull|listRemote|raw), threat: argument-injection}
examples:
  - app.js: |
      const shell = require("shelljs");
      const { execa } = require("execa");
      exports.print = (req, res) => {
        shell.exec("lp " + req.query.file); // expect: CWE-78
        execa("lp", [req.query.file]); // safe: CWE-78
      };
