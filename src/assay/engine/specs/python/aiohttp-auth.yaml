library: aiohttp
roles:
  - {role: session-ids, when: [{imported: aiohttp_session.(redis_storage|memcached_storage)}]}
  - {role: cookie-sessions, when: [{imported: aiohttp_session}]}
  - {role: csrf-protection, when: [{imported: aiohttp_csrf}]}
examples:
  - app.py: |
      from aiohttp import web
      from aiohttp_session import get_session, new_session
      from aiohttp_session.redis_storage import RedisStorage

      async def login(request):
          form, session = await request.post(), await get_session(request)
          session["user"] = authenticate(form["username"], form["password"])  # expect: CWE-384

      async def staff_login(request):
          form, session = await request.post(), await new_session(request)
          session["user"] = authenticate(form["username"], form["password"])  # safe: CWE-384

      routes = [web.post("/login", login), web.post("/staff/login", staff_login)]
