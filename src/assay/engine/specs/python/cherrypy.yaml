library: CherryPy
packages: cherrypy
sources:
  - names: cherrypy.request.(params|headers|cookie|body|query_string|path_info)
  - {names: cherrypy.request.json, adds: mass-assignment nosql-injection}
routes:
  - {names: cherrypy.expose, functions: GET|POST|PUT|PATCH|DELETE, inputs: true, returns: cherrypy.<view>}
  - {marked: exposed, when: [{imported: cherrypy}], inputs: true, returns: cherrypy.<view>}
builtins:
  - {names: "cherrypy.response.headers.[]=", does: header, args: [0, 1]}
sinks:
  - {names: cherrypy.<view>, threat: xss error-disclosure, shallow: true, response: true}
  - {names: cherrypy.HTTPRedirect, threat: open-redirect, args: [0, urls]}
  - {names: cherrypy.lib.static.(serve_file|serve_download), threat: path-traversal, args: [0, path]}
propagators:
  - {names: cherrypy.(url|session.get), args: []}
examples:
  - app.py: |
      import cherrypy

      class Site:
          @cherrypy.expose
          def greet(self, name):
              return "<p>" + name  # expect: CWE-79

          @cherrypy.expose
          def echo(self, name):
              cherrypy.response.headers["Content-Type"] = "text/plain"
              return name  # safe: CWE-79
