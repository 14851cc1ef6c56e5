library: Flask
packages: flask
aliases:
  flask.Blueprint: flask.Flask
types:
  flask.request: flask.Request
sources:
  - names: flask.Request.(args|form|values|cookies|headers|data|query_string|stream|url|full_path)
  - {names: flask.Request.(json|get_json), adds: mass-assignment nosql-injection}
  - {names: flask.Request.path, is_route: true}
routes:
  - names: flask.Flask.(route|get|post|put|patch|delete|add_url_rule)
    path: [0, rule]
    methods: methods
    method: GET
    inputs: true
    harmless: <(?:int|float|uuid):(\w+)>
    returns: flask.<view>
sinks:
  - {names: flask.<view> flask.make_response, threat: xss error-disclosure, args: [0, "0.0"], shallow: true, response: true}
  - {names: flask.redirect, threat: open-redirect}
  - {names: "flask.session.[]=", threat: trust-boundary, args: [0, 1]}
sanitizers:
  - {names: flask.(jsonify|render_template|url_for), args: []}
