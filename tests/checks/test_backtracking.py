from tests import labelled


def test_a_slow_pattern_is_reported_where_the_text_can_be_long_enough():
    labelled.check(
        {
            "app.js": r"""
                const app = require("express")();
                app.post("/a", (req, res) => {
                  req.body.note.replace(/\s+$/, ""); // expect: CWE-1333
                  req.body.note.replace(/^\s+/, ""); // safe: CWE-1333
                  req.query.note.replace(/\s+$/, ""); // safe: CWE-1333
                  /^\s*(.*?)\s*=/.exec(req.query.pair); // expect: CWE-1333
                });
                app.post("/b", (req, res) => {
                  if (req.body.note.length > 200) return res.end();
                  req.body.note.replace(/\s+$/, ""); // safe: CWE-1333
                  /^"(\\.|[^"])*"$/.test(req.body.note); // expect: CWE-1333
                });
            """
        }
    )


def test_a_pattern_that_cannot_fail_is_reported_only_on_a_request():
    labelled.check(
        {
            "app.js": r"""
                const words = process.env.FLAGS.match(/(?:[^\s"]+|"[^"]*")+/g); // safe: CWE-1333
                require("express")().get("/", (req, res) => req.query.x.match(/(\w+\.?)+/)); // expect: CWE-1333
            """
        }
    )
