library: Lodash and Underscore
packages: lodash lodash-es underscore
aliases:
  _ lodash-es underscore: lodash
scalars: lodash.(toNumber|toInteger|toSafeInteger|parseInt|size|isEmpty|isEqual|isNil|clamp)
builtins:
  - {names: lodash.(each|forEach|map|flatMap|mapValues|forOwn|forIn), does: each, args: [0, 1]}
  - {names: lodash.filter, does: filter, args: [0, 1]}
  - {names: lodash.find, does: first, args: [0, 1]}
  - {names: lodash.reduce, does: reduce, args: ["*"]}
  - {names: lodash.(includes|contains|has), does: contains, args: [0, 1]}
  - {names: lodash.(assign|extend|defaults|merge), does: merge, args: ["*"]}
  - {names: lodash.(clone|cloneDeep|debounce|throttle|once|memoize), does: same, args: [0]}
  - {names: lodash.keys, does: keys, args: [0]}
  - {names: lodash.(values|uniq|compact|sortBy|orderBy), does: values, args: [0]}
  - {names: lodash.get, does: get, args: ["*"]}
sinks:
  - {names: lodash.template, threat: template-injection}
  - names: lodash.(merge|mergeWith|defaultsDeep) deep-extend merge-deep mixin-deep
    threat: prototype-pollution.key
    args: "1+"
    shallow: true
    quiet: true
    when: [{arg: "1+", carries: mass-assignment}]
  - {names: lodash.(set|setWith) set-value object-path.set, threat: prototype-pollution.key, args: 1, quiet: true}
propagators:
  - {names: lodash.(omit|trim|toString|first|last|head), args: 0}
sanitizers:
  - {names: lodash.pick, args: 0, clears: mass-assignment}
  - {names: lodash.escape, clears: xss.tag xss.attribute nosql-injection}
  - {names: lodash.escapeRegExp, clears: redos}
  - {names: lodash.(kebabCase|snakeCase|camelCase), clears: all}
guards:
  - {names: lodash.isString, clears: nosql-injection mass-assignment}
  - {names: lodash.(isNumber|isInteger|isFinite|isBoolean)}
examples:
  - app.js: |
      const _ = require("lodash");
      exports.save = (req, res) => {
        _.merge({}, req.body); // expect: CWE-1321
        _.merge({}, { theme: String(req.body.theme) }); // safe: CWE-1321
      };
