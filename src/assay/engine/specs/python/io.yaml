library: io
aliases:
  io.BytesIO (StringIO|cStringIO).StringIO: io.StringIO
builtins:
  - {names: io.StringIO, does: concat, args: [0]}
  - {names: io.StringIO.write, does: write}
  - {names: io.StringIO.(getvalue|read), does: concat, args: [self]}
  - {names: print, does: write, args: [file, "0+"], when: [{arg: file, named: io.StringIO}]}
propagators:
  - {names: io.(TextIOWrapper|BufferedReader) csv.(reader|DictReader), args: 0}
  - {names: json.dump yaml.(dump|safe_dump), args: 0, into: 1, when: [{arg: 1, named: io.StringIO}]}
examples:
  - app.py: |
      import io
      from flask import request

      def run():
          script = io.StringIO()
          script.write("1 + ")
          eval(script.getvalue())  # safe: CWE-94
          script.write(request.args["term"])
          eval(script.getvalue())  # expect: CWE-94
  - printed.py: |
      import io
      from flask import Flask, request

      @Flask(__name__).get("/")
      def page():
          out = io.StringIO()
          print("<h1>Books</h1>", file=out)
          if "title" not in request.args:
              return out.getvalue()  # safe: CWE-79
          print(request.args["title"], file=out)
          return out.getvalue()  # expect: CWE-79
