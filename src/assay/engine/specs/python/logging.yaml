library: logging
types:
  logging.(getLogger|LoggerAdapter) flask.Flask.logger: logging.Logger
sinks:
  - names: logging.(debug|info|warning|warn|error|critical|exception) logging.Logger.(debug|info|warning|warn|error|critical|exception)
    threat: log-injection
    quiet: true
    when: [{arg: 0, kind: text, spelled: 'request\.(args|form|values|GET|POST|query_params)\b'}]
examples:
  - app.py: |
      import logging
      from flask import request

      def note():
          logging.info("login by " + request.form["name"])  # expect: CWE-117
          logging.info("login", extra={"name": request.form["name"]})  # safe: CWE-117
