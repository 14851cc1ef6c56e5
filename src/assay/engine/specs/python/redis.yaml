library: Redis and other caches
packages: redis aioredis flask_caching
aliases:
  redis.(StrictRedis|from_url|Redis.from_url|asyncio.Redis|asyncio.from_url) aioredis.(Redis|from_url): redis.Redis
propagators:
  - {names: redis.Redis.* flask_caching.Cache.* pymemcache.Client.* memcache.Client.*, args: []}
sinks:
  - {names: redis.Redis.(eval|register_script|execute_command), threat: code-injection, quiet: true}
examples:
  - app.py: |
      import pickle, redis
      from flask import request
      cache = redis.Redis()

      def load():
          cache.eval(request.args["script"], 0)  # expect: CWE-94
          pickle.loads(cache.hget("pages", request.args["key"]))  # safe: CWE-502
