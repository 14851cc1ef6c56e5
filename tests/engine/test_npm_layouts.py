"""However a package is put together, its public functions are found and calls between its files are followed."""

import pytest

from tests import labelled

EXEC = 'var exec = require("child_process").exec;\n'
MANIFEST = {"package.json": '{"name": "sample", "main": "index.js"}'}
SERVER = 'require("express")().get("/", (req, res) => res.end());'

LIBRARIES = {
    "a function that is attached inside a wrapper": """
        (function (api) {
          api.ping = function (host) { exec("ping " + host); }; // expect: CWE-78
          api._trace = function (host) { exec("traceroute " + host); }; // safe: CWE-78
          api.onmessage = function (host) { exec("dig " + host); }; // safe: CWE-78
        })(typeof exports === "undefined" ? (this.net = {}) : exports);
    """,
    "a constructor that gives itself methods": """
        module.exports = function Printer() {
          function status(name) { exec("lpstat " + name); } // safe: CWE-78
          this.print = function (file) { status("main"); exec("lp " + file); }; // expect: CWE-78
        };
    """,
    "one object that is exported": """
        class Voice {
          constructor(name) { exec("load " + name); } // safe: CWE-78
          say(text) { exec("say " + text); } // expect: CWE-78
          greet() { this.say("hello"); }
        }
        module.exports = new Voice("first");
    """,
    "a plug-in that nothing calls": """
        jQuery.fn.extend({ tag(label) { this.append("<b>" + label + "</b>"); } }); // expect: CWE-79
    """,
    "a factory that is run in two ways": """
        (function (root, factory) {
          typeof exports === "object" ? factory(exports, require("child_process")) : factory((root.du = {}), root.cp);
        })(this, function (exports, cp) {
          exports.size = function (folder) { cp.exec("du " + folder); }; // expect: CWE-78
        });
    """,
    "a class that Babel has compiled": """
        var _cp = _interopRequireDefault(require("child_process"));
        var Queue = function () {
          function Queue(name) { this.name = name; }
          (0, _createClass2["default"])(Queue, [{ key: "status", value: function () {
            _cp["default"].exec("lpstat ".concat(this.name)); // expect: CWE-78
          } }]);
          return Queue;
        }();
        exports.default = Queue;
    """,
    "an async function that TypeScript has compiled": """
        exports.tag = function (name) {
          return __awaiter(this, void 0, void 0, function () {
            var line;
            return __generator(this, function (_a) {
              switch (_a.label) {
                case 0: line = "git tag " + name; return [4, fetchAll()];
                case 1: _a.sent(); return [2, exec(line)]; // expect: CWE-78
              }
            });
          });
        };
    """,
    "the methods of an object that has no class": """
        module.exports = {
          use(options) { this.device = options.device; this.mode = "up"; },
          start() { exec("ip link set " + this.device); }, // expect: CWE-78
          show() { exec("ip link show " + this.mode); }, // safe: CWE-78
          ping(host) { this.run("ping " + host); },
          run(line) { exec(line); }, // expect: CWE-78
        };
    """,
    "a function to run later": """
        exports.a = function (done) { setTimeout(done, 0); }; // safe: CWE-94
        exports.b = function (name) { setTimeout("show(" + name + ")", 0); }; // expect: CWE-94
    """,
    "a request that is handed in": """
        exports.serve = (req) => require("fs").readFileSync("." + req.url); // expect: CWE-22
    """,
    "a merge into copies": """
        exports.a = function merge(to, from) { for (var k in from) to[k] = merge(to[k], from[k]); }; // expect: CWE-1321
        exports.b = function merge(to, from) {
          for (var k in from) to[k] = merge({ ...to[k] }, from[k]); // safe: CWE-1321
        };
        exports.c = function merge(to, from) {
          for (var k in from) to[k] = merge(Object.assign({}, to[k]), from[k]); // safe: CWE-1321
        };
    """,
    "a widget that reads the page": """
        $.fn.chips = function () {
          this.append("<li>" + $("#name").val() + "</li>"); // expect: CWE-79
          this.append("<li>" + this.attr("title") + "</li>"); // expect: CWE-79
          list.innerHTML = "<li>" + list.firstChild.textContent + "</li>"; // expect: CWE-79
          this.append($("<li>").text($("#name").val())); // safe: CWE-79
          this.append("<li>" + $("<div>").text($("#name").val()).html() + "</li>"); // safe: CWE-79
        };
    """,
    "a component's properties": """
        class Tip { render() { this.node.innerHTML = "<b>" + this.props.title; } } // expect: CWE-79
    """,
    "sections of a file that is named": """
        exports.read = (file) => require("fs").readFile(file, "utf8", (error, text) => {
          var all = {}, section = "";
          text.split("\\n").forEach((line) => {
            var parts = line.split("=");
            if (parts.length < 2) section = parts[0];
            else all[section][parts[0]] = parts[1]; // expect: CWE-1321
          });
        });
    """,
    "options that are copied onto the object": """
        function Job(options) { Object.assign(this, options); }
        Job.prototype.run = function () { exec("lp " + this.file); }; // expect: CWE-78
        function Fixed(options) { Object.assign(this, { file: "a", copies: options.copies }); }
        Fixed.prototype.a = function () { exec("lp " + this.file); }; // safe: CWE-78
        Fixed.prototype.b = function () { exec("lp -n " + this.copies); }; // expect: CWE-78
        module.exports = { Job, Fixed };
    """,
    "a function that is bound to its method's object": """
        function Job(file) { this.file = file; }
        Job.prototype.run = function () {
          setTimeout(function () { exec("lp " + this.file); }.bind(this)); // expect: CWE-78
          [1, 2].forEach(function () { exec("lp " + this.file); }, this); // expect: CWE-78
          [1, 2].forEach(function () { exec("lp " + this.file); }); // safe: CWE-78
        };
        module.exports = Job;
    """,
    "a variable that two functions share": """
        module.exports = function () {
          var words = [];
          return { add(word) { words.push(word); }, run() { exec("convert " + words.join(" ")); } }; // expect: CWE-78
        };
    """,
    "a widget's options": """
        $.widget("shop.tip", { _create() {
          this.element.html("<b>" + this.options.title + "</b>"); // expect: CWE-79
          this.element.html("<b>" + this.widgetName + "</b>"); // safe: CWE-79
        } });
    """,
    "a callback that a method hands to another library": """
        module.exports = class { start(jobs) { jobs.add({ done(name) { exec("rm " + name); } }); } }; // safe: CWE-78
    """,
    "an object that only holds what a key looked up": """
        exports.keep = function (table, name, key) {
          var box = { a: { b: { c: { d: { e: table[name] } } } } };
          box.a.b.c.d[key] = 1; // safe: CWE-1321
          table[name][key] = 1; // expect: CWE-1321
        };
    """,
    "a key under which a new object is put": """
        exports.a = function (into, path, value) {
          for (var key of path) { if (!(key in into)) into[key] = {}; into = into[key]; } // expect: CWE-1321
        };
        exports.b = function (into, path, value) {
          for (var key of path) { if (!into.hasOwnProperty(key)) into[key] = {}; into = into[key]; } // safe: CWE-1321
        };
    """,
}

CALLED = {
    "another name for the exports": """
        var api = module.exports = {};
        api.run = function (x) { exec("a " + x); }; // expect: CWE-78
    """,
    "a function that is exported before it gets members": """
        module.exports = main;
        function main() {}
        main.run = function (x) { exec("a " + x); }; // expect: CWE-78
    """,
    "AMD": """
        define(["child_process"], function (cp) { return { run: (x) => cp.exec("a " + x) }; }); // expect: CWE-78
    """,
    "a wrapper that hands on its arguments": """
        function logged(f) { return function () { return f.apply(this, arguments); }; }
        exports.run = logged(function (x) { exec("a " + x); }); // expect: CWE-78
    """,
    "a method that is called apply": """
        const patch = { apply(name, x) { exec("a " + x); } }; // expect: CWE-78
        exports.run = (x) => patch.apply("first", x);
    """,
    "a constructor that runs its base's": """
        function Base(host) { this.host = host; }
        function Child(host) { Base.call(this, host); }
        Child.prototype.ping = function () { exec("ping " + this.host); }; // expect: CWE-78
        exports.run = (x) => new Child(x).ping();
    """,
    "an application that reads its own page": """
        exports.run = () => $("ul").append("<li>" + $("#name").val()); // safe: CWE-79
    """,
    "a statement that is run inside a promise": """
        const pool = require("mysql").createPool({});
        const query = (sql) => new Promise((done) => pool.getConnection((error, one) => one.query(sql, done)));
        exports.run = (x) => {
          query(`SELECT a FROM t WHERE b = '${x}'`); // expect: CWE-89
          query(`DELETE FROM t WHERE b = '${x}'`); // expect: CWE-89
          query("DELETE FROM t"); // safe: CWE-89
        };
    """,
    "a waterfall": """
        exports.run = (x) => require("async").waterfall([
          (next) => next(null, "fixed", x),
          (a, b, next) => exec("a " + a, () => next(null, b)), // safe: CWE-78
        ], (error, b) => exec("a " + b)); // expect: CWE-78
    """,
    "a generator that waits": """
        exports.run = (x) => require("co")(function* () { exec("a " + (yield Promise.resolve(x))); }); // expect: CWE-78
    """,
    "a module that is one of two": """
        const shell = require(process.env.OLD ? "shelljs" : "child_process");
        exports.run = (x) => shell.exec("a " + x); // expect: CWE-78
    """,
    "a static method of a model": """
        const mongoose = require("mongoose"), schema = new mongoose.Schema({});
        schema.statics.run = function (name) { return this.findOne({ name }); }; // expect: CWE-943
        module.exports = mongoose.model("User", schema);
    """,
}

DERIVED = [
    'require("util").inherits(Child, Base);',
    "Child.prototype = Object.create(Base.prototype);",
    "Child.prototype = new Base();",
    "Child.prototype.__proto__ = Base.prototype;",
    "Object.setPrototypeOf(Child.prototype, Base.prototype);",
    "var proto = Child.prototype; proto.run = function (x) { new Base().run(x); };",
    "Object.assign(Child.prototype, { run(x) { new Base().run(x); } });",
]


def check_called(module):
    caller = 'const tool = require("./tool"); require("express")().post("/", (req, res) => tool.run(req.body.x));'
    labelled.check({"app.js": caller, "tool.js": EXEC + module})


@pytest.mark.parametrize("name", LIBRARIES)
def test_what_a_library_offers_is_given_hostile_data(name):
    labelled.check(MANIFEST | {"index.js": EXEC + LIBRARIES[name]})


@pytest.mark.parametrize(
    ("beside", "label"),
    [
        ({"bower.json": '{"main": "dist/index.js"}'}, "expect"),
        ({"bower.json": '{"main": "index.js", "private": true}'}, "safe"),
        (MANIFEST | {"build/dev-server.js": SERVER}, "expect"),
        (MANIFEST | {"server.js": SERVER}, "expect"),
        (MANIFEST | {"server.js": SERVER, "bin/www.js": 'require("../server");'}, "safe"),
        (MANIFEST | {"src/server.js": SERVER}, "safe"),
        ({"package.json": '{"main": "server.js"}', "server.js": SERVER}, "safe"),
    ],
)
def test_what_stands_beside_a_file_says_whether_it_is_a_library(beside, label):
    labelled.check(beside | {"index.js": f'{EXEC}exports.ping = (host) => exec("ping " + host); // {label}: CWE-78'})


@pytest.mark.parametrize("name", CALLED)
def test_a_call_of_another_file_is_followed(name):
    check_called(CALLED[name])


@pytest.mark.parametrize("deriving", DERIVED)
def test_a_class_has_the_methods_that_its_prototype_is_given(deriving):
    check_called(f"""
        function Base() {{}}
        Base.prototype.run = function (x) {{ exec("a " + x); }}; // expect: CWE-78
        function Other() {{}}
        Other.prototype.run = function (x) {{ exec("b " + x); }}; // safe: CWE-78
        function Child() {{}}
        {deriving}
        module.exports = new Child();
    """)
