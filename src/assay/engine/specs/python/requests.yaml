library: Requests
packages: requests
aliases:
  requests.(session|sessions.Session|api) cloudscraper.create_scraper requests_cache.CachedSession requests_html.HTMLSession: requests.Session
  curl_cffi.requests grequests treq: requests
types:
  requests: requests.Session
sinks:
  - {names: requests.Session.(get|post|put|patch|delete|head|options), threat: ssrf, args: [0, url]}
  - {names: requests.Session.request requests.Request, threat: ssrf, args: [1, url]}
examples:
  - app.py: |
      import requests
      from flask import request

      def fetch():
          requests.get(request.args["url"])  # expect: CWE-918
          requests.Session().post(url=request.args["url"])  # expect: CWE-918
          requests.get("https://example.org/items/" + request.args["id"])  # safe: CWE-918
