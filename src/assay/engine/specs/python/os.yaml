library: os
aliases:
  posixpath ntpath: os.path
builtins:
  - {names: os.path.join, does: path, args: ["*"]}
  - {names: os.(fspath|fsencode|fsdecode) os.path.normcase, does: same, args: [0]}
sources:
  - {names: os.(environ|getenv), origin: local}
propagators:
  - {names: os.path.(realpath|abspath|normpath|relpath), args: 0, adds: normalised}
  - {names: os.path.(commonpath|commonprefix), args: 0, adds: normalised}
  - {names: os.path.(dirname|expanduser|expandvars|split|splitext|splitdrive), args: 0}
  - {names: os.path.(isfile|isdir|isabs|islink|getsize|getmtime) os.(stat|lstat|access|fdopen), args: []}
sanitizers:
  - {names: os.path.basename, args: 0, clears: path-traversal zip-slip file-inclusion}
sinks:
  - {names: os.(system|popen|popen2|popen3|popen4|startfile) commands.(getoutput|getstatusoutput), threat: command-injection, args: [0, command, cmd]}
  - {names: os.(execl*|execv*|posix_spawn|posix_spawnp) pty.spawn, threat: command-injection}
  - {names: os.spawn*, threat: command-injection, args: 1}
  - names: os.(open|remove|unlink|rmdir|removedirs|mkdir|makedirs|listdir|scandir|walk|chmod|chown|truncate|readlink|chdir) glob.(glob|iglob)
    threat: path-traversal zip-slip
    args: [0, path, name, top, pathname]
  - {names: os.(rename|renames|replace|link|symlink), threat: path-traversal zip-slip, args: [0, 1, src, dst]}
  - {names: os.path.exists, threat: path-traversal, quiet: true}
roles:
  - {role: path-separator, names: os.sep os.path.sep}
  - {role: parent-folder, names: os.pardir os.path.pardir}
examples:
  - app.py: |
      import os
      from flask import request

      def clean():
          name = request.args["name"]
          os.system("rm " + name)  # expect: CWE-78
          os.remove(os.path.join("/srv", name))  # expect: CWE-22
          os.remove(os.path.join("/srv", os.path.basename(name)))  # safe: CWE-22
          path = os.path.realpath(os.path.join("/srv", name))
          if os.path.commonpath([path, "/srv"]) == "/srv":
              os.remove(path)  # safe: CWE-22
