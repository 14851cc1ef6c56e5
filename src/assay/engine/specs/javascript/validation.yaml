library: Validation packages
packages: zod joi yup validator express-validator
types:
  express-validator.(body|check|cookie|header|param|query): express-validator.<chain>
scalars: validator.(toInt|toFloat|toBoolean|toDate)
sources:
  # A schema for a whole request gives its body and its query.
  - names: any.(parse|parseAsync|safeParse|safeParseAsync|validate|validateAsync|validateSync)
    clears: unchecked
    when: [{arg: self, spelled: '(?i)schema'}, {arg: 0, named: koa.Context.request express.Request, spelled: 'req(uest)?$'}]
sanitizers:
  # A schema fixes the fields and their types, but lets any text through.
  - names: any.(parse|parseAsync|safeParse|safeParseAsync|validate|validateAsync|validateSync)
    args: 0
    clears: mass-assignment nosql-injection
    when: &schema [{arg: self, spelled: '(?i)schema|^(z|joi|yup)\b'}]
    unless: &scalar [{arg: self, spelled: '^z\.(coerce\.)?(number|boolean|enum|uuid|string\(\)\.uuid)\('}]
  - {names: validator.escape, clears: xss.tag xss.attribute nosql-injection}
  - {names: validator.whitelist, args: 0, clears: all}
  - {names: any.(parse|safeParse), args: 0, clears: all, when: *scalar}
propagators:
  - {names: express-validator.matchedData, args: 0}
  - {names: validator.(trim|normalizeEmail) joi.attempt, args: 0, clears: mass-assignment nosql-injection}
guards:
  # Which fields a schema restricts is not followed, so whatever it has seen is in doubt.
  - {names: any.(parse|parseAsync|safeParse|safeParseAsync|validate|validateAsync|validateSync), passes: returns, clears: unchecked certain, when: *schema}
  - {names: any.(parse|parseAsync|validateAsync|validateSync), passes: returns, clears: mass-assignment nosql-injection, when: *schema}
  - names: >
      validator.(isInt|isNumeric|isFloat|isDecimal|isBoolean|isAlpha|isAlphanumeric|isHexadecimal|isUUID|isMongoId|isIn|isISO8601|isSlug)
      uuid.validate
  # A well-formed host may still be anyone's.
  - names: validator.(isIP|isFQDN) net.(isIP|isIPv4|isIPv6) is-ip(|.isIP|.v4|.v6) is-valid-domain is-valid-hostname
    clears: >
      xss sql-injection nosql-injection code-injection command-injection argument-injection path-traversal
      template-injection log-injection header-injection
  - {names: validator.isURL, clears: ssrf open-redirect, when: [{arg: 1.host_whitelist}]}
  - {names: meteor.check.check check, passes: returns, clears: nosql-injection mass-assignment, when: [{arg: 1, spelled: ^(String|Number|Boolean)$}]}
  - {names: validator.(isEmail|isURL|isLength), clears: nosql-injection}
builtins:
  - {names: express-validator.(body|check|cookie|header|param|query), does: list, args: [0]}
  - {names: express-validator.<chain>.*, does: same, args: [self]}
  - {names: &strict express-validator.<chain>.(isInt|isNumeric|isFloat|isBoolean|isAlpha|isAlphanumeric|isUUID|isMongoId|isIn|toInt|toFloat), does: same, args: [self]}
  - {names: validator.matches, does: match, args: [1, 0]}
  - {names: &typed express-validator.<chain>.(isString|isEmail|trim|escape|normalizeEmail), does: same, args: [self]}
states:
  - {names: *strict, sets: restricts-input, when: [{imported: express-validator.validationResult}]}
  - {names: *typed, sets: restricts-type, when: [{imported: express-validator.validationResult}]}
examples:
  - app.js: |
      const { z } = require("zod");
      const validator = require("validator");
      const Reader = require("mongoose").model("Reader");
      const readerSchema = z.object({ name: z.string() });
      exports.find = (req, res) => {
        Reader.findOne({ name: req.query.name }); // expect: CWE-943
        const { name } = readerSchema.parse(req.body);
        Reader.findOne({ name }); // safe: CWE-943
        eval(name); // expect: CWE-94
        if (validator.isInt(req.query.count)) eval(req.query.count); // safe: CWE-94
      };
  - app.js: |
      const { exec } = require("child_process");
      const validator = require("validator");
      const { z } = require("zod");

      exports.handle = (req, res) => {
        exec("sleep " + z.coerce.number().parse(req.query.seconds)); // safe: CWE-78
        const { host } = req.query;
        if (!validator.isFQDN(host)) return;
        exec("ping " + host); // safe: CWE-78
        fetch("http://" + host); // expect: CWE-918
      };
  - login.js: |
      const app = require("express")();
      const { body, validationResult } = require("express-validator");
      const User = require("mongoose").model("User");

      app.post("/login", body("name").isString(), (req, res) => {
        if (!validationResult(req).isEmpty()) return;
        User.findOne({ name: req.body.name }); // safe: CWE-943
        User.findOne({ token: req.body.token }); // expect: CWE-943
      });
