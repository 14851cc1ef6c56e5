library: json
aliases:
  simplejson ujson orjson rapidjson flask.json bson.json_util json5: json
propagators:
  - {names: json.(loads|load) ast.literal_eval (tomllib|toml).loads, args: 0, adds: mass-assignment nosql-injection}
  - {names: json.dumps, args: 0, clears: mass-assignment nosql-injection header-injection log-injection ssrf open-redirect}
  - {names: json.dump, args: []}
examples:
  - app.py: |
      import json, os
      from flask import request

      def run():
          job = json.loads(request.data)
          os.system(job["command"])  # expect: CWE-78
          os.system(json.loads('{"command": "ls"}')["command"])  # safe: CWE-78
