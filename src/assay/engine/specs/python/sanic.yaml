library: Sanic
packages: sanic
aliases:
  sanic.Blueprint: sanic.Sanic
  sanic.request.Request: sanic.Request
types:
  sanic: sanic.response
parameters:
  - {names: request, type: sanic.Request, imported: sanic}
sources:
  - names: sanic.Request.(args|query_args|form|body|cookies|headers|query_string|url|match_info|token)
  - {names: sanic.Request.json, adds: mass-assignment nosql-injection}
  - {names: sanic.Request.files, adds: unrestricted-upload}
routes:
  - {names: sanic.Sanic.(route|get|post|put|patch|delete), path: [0, uri], methods: methods, method: GET, params: [sanic.Request], inputs: true, path_only: true, harmless: &typed '<(\w+):(?:int|float|uuid|slug|alpha|ymd)>'}
  - {names: sanic.Sanic.add_route, path: [1, uri], methods: methods, method: GET, params: [sanic.Request], inputs: true, harmless: *typed}
  - {bases: sanic.views.HTTPMethodView, functions: get|post|put|patch|delete, params: [sanic.Request], inputs: true}
sinks:
  - {names: sanic.response.html, threat: xss, args: [0, body]}
  - {names: sanic.response.(html|text|json), threat: error-disclosure, quiet: true}
  - {names: sanic.response.redirect, threat: open-redirect, args: [0, to]}
  - {names: sanic.response.(file|file_stream), threat: path-traversal, args: [0, location]}
examples:
  - app.py: |
      from sanic import Sanic, html, text
      app = Sanic("shop")

      @app.get("/hi/<name>")
      async def greet(request, name):
          text(request.args.get("title"))  # safe: CWE-79
          return html("<p>" + name)  # expect: CWE-79
