library: Django Ninja
packages: ninja
aliases:
  ninja.Router: ninja.NinjaAPI
  ninja.Schema: pydantic.BaseModel
routes:
  - {names: ninja.NinjaAPI.(get|post|put|patch|delete), path: [0, path], params: [django.http.HttpRequest], inputs: true}
  - {names: ninja.NinjaAPI.api_operation, methods: 0, path: [1, path], params: [django.http.HttpRequest], inputs: true}
  - {names: ninja.NinjaAPI, does: router, middleware: auth, handlers: []}
  - {names: ninja.NinjaAPI.add_router, does: mount, path: [0, prefix], middleware: auth, handlers: [1, router]}
roles:
  - {role: authenticates, names: ninja.security.* ninja_jwt.authentication.*}
examples:
  - app.py: |
      import os
      from ninja import NinjaAPI
      api = NinjaAPI()

      @api.get("/ping")
      def ping(request, host: str, count: int):
          os.system(f"ping {host}")  # expect: CWE-78
          os.system(f"ping -c {count} gateway")  # safe: CWE-78
  - api.py: |
      from ninja import NinjaAPI, Router
      from ninja.security import django_auth

      api, members, visitors = NinjaAPI(), Router(), Router()

      @members.delete("/drafts")
      def clear_drafts(request):  # safe: CWE-306
          Draft.objects.all().delete()

      @visitors.delete("/notes")
      def clear_notes(request):  # expect: CWE-306
          Note.objects.all().delete()

      api.add_router("/members", members, auth=django_auth)
      api.add_router("/visitors", visitors)
