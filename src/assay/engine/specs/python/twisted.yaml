library: Twisted
packages: twisted
sources:
  - names: twisted.web.server.Request.(args|uri|path|postpath|content|getHeader|getCookie|requestHeaders)
routes:
  - {bases: twisted.web.resource.Resource, functions: "render(_[A-Z]+)?", params: [twisted.web.server.Request], returns: twisted.web.server.Request.write}
  - {bases: twisted.web.resource.Resource, functions: getChild, params: [remote, twisted.web.server.Request], hook: true}
builtins:
  - {names: twisted.web.server.Request.setHeader, does: header, args: [0, 1]}
sinks:
  - {names: twisted.web.server.Request.write, threat: xss error-disclosure, response: true}
  - {names: twisted.web.server.Request.redirect twisted.web.util.redirectTo, threat: open-redirect}
  - {names: twisted.web.static.File, threat: path-traversal}
examples:
  - app.py: |
      from twisted.web.resource import Resource

      class Greet(Resource):
          def render_GET(self, request):
              return b"<p>" + request.args[b"name"][0]  # expect: CWE-79

          def render_POST(self, request):
              request.setHeader("Content-Type", "text/plain")
              return request.content.read()  # safe: CWE-79
