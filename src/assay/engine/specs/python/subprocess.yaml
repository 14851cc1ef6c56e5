library: subprocess
sinks:
  - {names: &run subprocess.(run|call|Popen|check_call|check_output), threat: command-injection, args: [0, args], when: [&shell {arg: shell, equals: [true]}], unless: [&list {arg: [0, args], kind: list}]}
  # With a list, the shell runs the first item alone.
  - {names: *run, threat: command-injection, args: ["0.0", args.0], when: [*shell, *list]}
  - {names: *run, threat: command-injection, args: [0, args], argv: true, unless: [*shell]}
  - {names: subprocess.(getoutput|getstatusoutput) asyncio.create_subprocess_shell asyncio.subprocess.create_subprocess_shell, threat: command-injection, args: [0, cmd]}
  - {names: asyncio.create_subprocess_exec, threat: command-injection, args: "0+", argv: true}
  - {names: *run, threat: command-injection, args: executable, quiet: true}
propagators:
  - {names: shlex.(split|join) subprocess.list2cmdline, args: 0}
sanitizers:
  - {names: shlex.(quote|join) pipes.quote, args: 0, clears: command-injection}
examples:
  - app.py: |
      import shlex, subprocess
      from flask import request

      def ping():
          host = request.args["host"]
          subprocess.run(f"ping {host}", shell=True)  # expect: CWE-78
          subprocess.run(f"ping {shlex.quote(host)}", shell=True)  # safe: CWE-78
          subprocess.run(["ping", host])  # safe: CWE-78
          subprocess.run(["sh", "-c", "ping " + host])  # expect: CWE-78
