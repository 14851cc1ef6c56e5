library: HTTPX
packages: httpx
types:
  httpx httpx.AsyncClient: httpx.Client
propagators:
  - {names: httpx.URL yarl.URL, args: 0}
  - {names: (httpx|yarl).URL.host, attribute: true, adds: url-host}
sinks:
  - {names: "httpx.Client.(get|post|put|patch|delete|head|options|[])", threat: ssrf, args: [0, url]}
  - {names: httpx.Client.(request|stream|build_request) httpx.Request, threat: ssrf, args: [1, url]}
  - {names: httpx.(Client|AsyncClient), threat: ssrf, args: base_url}
examples:
  - app.py: |
      import httpx
      from flask import request

      async def fetch():
          async with httpx.AsyncClient() as client:
              await client.get(request.args["url"])  # expect: CWE-918
              await client.get("https://example.org/", params=request.args)  # safe: CWE-918
