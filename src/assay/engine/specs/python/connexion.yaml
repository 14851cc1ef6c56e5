library: Connexion
packages: connexion
types:
  connexion.request: werkzeug.Request
  connexion.(App|FlaskApp) connexion.(App|FlaskApp).app: flask.Flask
examples:
  - app.py: |
      import os
      import connexion

      def ping():
          os.system("ping " + connexion.request.json["host"])  # expect: CWE-78
          os.system("echo " + connexion.request.method)  # safe: CWE-78
