library: Paramiko and other command runners
packages: paramiko fabric invoke pexpect asyncssh git
sinks:
  - {names: any.exec_command invoke.(|Context.)(run|sudo) fabric.(Connection|api).(run|sudo|local) asyncssh.connect.run pexpect.(run|spawn) delegator.run, threat: command-injection, args: [0, command]}
  - {names: git.(cmd.Git|Git|Repo.git).(clone|fetch|pull|ls_remote|archive), threat: argument-injection, args: "0+", quiet: true, unless: [{arg: "0+", equals: [--]}]}
  - {names: git.Repo.clone_from, threat: argument-injection ssrf, args: [0, url], quiet: true}
examples:
  - app.py: |
      import paramiko, shlex
      from flask import request

      def restart():
          paramiko.SSHClient().exec_command("restart " + request.args["unit"])  # expect: CWE-78
          paramiko.SSHClient().exec_command("restart " + shlex.quote(request.args["unit"]))  # safe: CWE-78
