library: re
aliases:
  regex: re
types:
  re.compile: re.Pattern
builtins:
  - {names: re.compile, does: regex, args: [0]}
  - {names: re.(search|findall|finditer), does: match, args: [0, 1]}
  - {names: re.match, does: match-start, args: [0, 1]}
  - {names: re.fullmatch, does: match-whole, args: [0, 1]}
  - {names: re.sub, does: replace-pattern, args: [2, 0, 1]}
  - {names: re.Pattern.(search|findall|finditer), does: match, args: [self, 0]}
  - {names: re.Pattern.match, does: match-start, args: [self, 0]}
  - {names: re.Pattern.fullmatch, does: match-whole, args: [self, 0]}
  - {names: re.Pattern.sub, does: replace-pattern, args: [1, self, 0]}
propagators:
  - {names: re.split, args: 1}
  - {names: re.Pattern.split, args: 0}
  - {names: any.(group|groups|groupdict), args: self}
sanitizers:
  - {names: re.escape fnmatch.translate, args: 0, clears: redos}
sinks:
  - {names: re.(compile|search|match|fullmatch|findall|finditer|sub|subn|split), threat: redos, args: [0, pattern], quiet: true}
states:
  - {names: re.compile, sets: multiline, when: [{arg: [1, flags], spelled: '\.M(ULTILINE)?\b'}]}
examples:
  - app.py: |
      import os, re
      from flask import request
      WORD = re.compile(r"[a-z]+")

      def find():
          term = request.args["term"]
          re.search(term, "text")  # expect: CWE-1333
          re.search(re.escape(term), "text")  # safe: CWE-1333
          if WORD.match(term):
              os.system("grep " + term)  # expect: CWE-78
          if WORD.fullmatch(term):
              os.system("grep " + term)  # safe: CWE-78
  - app.py: |
      import os, re
      from flask import request
      WORD, LINE = re.compile(r"^\w+$"), re.compile(r"^\w+$", re.MULTILINE)

      def show():
          name = request.args["name"]
          if WORD.match(name):
              os.system("id " + name)  # safe: CWE-78
          if LINE.match(name):
              os.system("id " + name)  # expect: CWE-78
