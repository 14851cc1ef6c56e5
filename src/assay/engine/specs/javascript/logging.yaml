library: Loggers, caches, dates and translations
packages: winston log4js redis ioredis i18next
scalars: moment moment.(utc|unix|tz) moment-timezone dayjs date-fns.* luxon.DateTime.* ms
aliases:
  winston.createLogger log4js.getLogger: winston
  redis.(RedisClientType|createCluster) ioredis.Redis: redis.createClient
types:
  redis.createClient.(on|connect|duplicate): redis.createClient
sinks:
  - {names: winston.(info|warn|error), threat: log-injection, shallow: true, quiet: true, when: [{arg: 0, kind: text}]}
sanitizers:
  - {names: (redis.createClient|ioredis|node-cache).* config.get i18next.t uuid.(v1|v3|v5) mime(|-types).*, args: []}
examples:
  - app.js: |
      const log = require("winston").createLogger();
      exports.signIn = (req, res) => {
        log.warn(`No reader called ${req.body.name}`); // expect: CWE-117
        log.warn("No such reader", { name: req.body.name }); // safe: CWE-117
      };
