library: Falcon
packages: falcon
aliases:
  falcon.(API|asgi.App): falcon.App
  falcon.asgi.Request: falcon.Request
parameters:
  - {names: req, type: falcon.Request, beside: resp, imported: falcon}
  - {names: resp, type: falcon.Response, beside: req, imported: falcon}
sources:
  - names: falcon.Request.(params|get_param|get_param_as_list|get_header|headers|cookies|get_cookie_values|query_string|stream|bounded_stream|uri|url|path)
  - {names: falcon.Request.(media|get_media|get_param_as_json), adds: mass-assignment nosql-injection}
routes:
  - {names: falcon.App.add_route, path: 0, functions: on_(get|post|put|patch|delete)\w*, params: [falcon.Request, falcon.Response], inputs: true, harmless: '\{(\w+):(?:int|float|uuid|dt)'}
builtins:
  - {names: falcon.Response.content_type=, does: content-type, args: [0]}
sinks:
  # Responses are JSON unless they say otherwise, so only text that looks like a page counts.
  - {names: falcon.Response.(text|body|data)=, threat: xss, response: true, when: [{arg: 0, carries: in-html}]}
  - {names: falcon.Response.(text|body|data|media)=, threat: error-disclosure, quiet: true}
  - {names: falcon.(HTTPFound|HTTPSeeOther|HTTPMovedPermanently|HTTPTemporaryRedirect|HTTPPermanentRedirect|Response.location=), threat: open-redirect, args: [0, location]}
examples:
  - app.py: |
      import falcon

      class Greet:
          def on_get(self, req, resp, name):
              resp.media = {"name": name}  # safe: CWE-79
              resp.content_type = "text/html"
              resp.text = f"<p>{name}</p>"  # expect: CWE-79

      falcon.App().add_route("/hi/{name}", Greet())
