library: Bottle
packages: bottle
types:
  bottle: bottle.Bottle
sources:
  - names: bottle.request.(query|forms|params|GET|POST|cookies|headers|body|query_string|url|get_header|url_args)
  - {names: bottle.request.get_cookie, unless: [{arg: [2, secret]}]}
  - {names: bottle.request.json, adds: mass-assignment nosql-injection}
  - {names: bottle.request.files, adds: unrestricted-upload}
  - {names: bottle.request.(path|fullpath), is_route: true}
routes:
  - {names: bottle.Bottle.(route|get|post|put|patch|delete), path: [0, path], methods: [1, method], method: GET, inputs: true, harmless: '<(\w+):(?:int|float)>', returns: bottle.<view>}
builtins:
  - {names: bottle.(template|jinja2_template), does: render, args: [0, 1, "..."]}
  - {names: bottle.response.content_type=, does: content-type, args: [0]}
  - {names: bottle.response.(set_header|add_header), does: header, args: [0, 1]}
sinks:
  - {names: bottle.(<view>|HTTPResponse), threat: xss, args: [0, body], shallow: true, response: true}
  - {names: bottle.(<view>|HTTPResponse|abort), threat: error-disclosure, args: "*", quiet: true}
  - {names: bottle.(template|SimpleTemplate|jinja2_template), threat: template-injection}
  - {names: bottle.redirect, threat: open-redirect}
  - {names: bottle.static_file, threat: path-traversal, args: [1, root]}
examples:
  - app.py: |
      from bottle import request, route, template

      @route("/hi/<name>")
      def greet(name):
          if request.query.plain:
              return template("<p>{{name}}</p>", name=name)  # safe: CWE-79
          return f"<p>{request.query.title} {name}</p>"  # expect: CWE-79
