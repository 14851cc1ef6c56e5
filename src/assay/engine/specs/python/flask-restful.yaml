library: Flask-RESTful and Flask-RESTX
packages: flask_restful flask_restx flask_restplus
aliases:
  flask_restx flask_restplus: flask_restful
  flask_restful.Namespace: flask_restful.Api
sources:
  - {names: flask_restful.reqparse.RequestParser.parse_args flask_restful.Api.parser.parse_args}
  - {names: flask_restful.Api.payload, adds: mass-assignment nosql-injection}
routes:
  - {names: flask_restful.Api.add_resource, path: 1, functions: &verbs get|post|put|patch|delete, inputs: true, harmless: &typed '<(?:int|float|uuid):(\w+)>', returns: flask_restful.<view>}
  - {names: flask_restful.Api.route, path: 0, functions: *verbs, inputs: true, harmless: *typed, returns: flask_restful.<view>}
  - {bases: flask_restful.Resource, functions: *verbs, inputs: true, returns: flask_restful.<view>}
sinks:
  - {names: flask_restful.(<view>|abort), threat: error-disclosure, args: "*", quiet: true}
examples:
  - app.py: |
      import os
      from flask_restx import Resource

      class Ping(Resource):
          def get(self, host):
              os.system("ping " + host)  # expect: CWE-78
              return "<b>" + host  # safe: CWE-79
