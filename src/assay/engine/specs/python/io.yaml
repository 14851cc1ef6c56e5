library: io
aliases:
  io.BytesIO (StringIO|cStringIO).StringIO: io.StringIO
builtins:
  - {names: io.StringIO, does: concat, args: [0]}
  - {names: io.StringIO.write, does: write}
  - {names: io.StringIO.(getvalue|read), does: concat, args: [self]}
propagators:
  - {names: io.(TextIOWrapper|BufferedReader) csv.(reader|DictReader), args: 0}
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
