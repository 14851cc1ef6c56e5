const { execFileSync, execSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const router = require("express").Router();

router.post("/echo", (req, res) => {
  const { word } = req.body;
  res.json({ out: String(execSync(`echo ${word}`)) }); // command-injection, fix: execSync(`echo ${word}`) => execFileSync("echo", [word])
});

router.post("/total", (req, res) => {
  res.json({ total: eval(req.body.formula) }); // code-injection, fix: eval => Number
});

router.get("/files/:name", (req, res) => {
  const file = path.join(__dirname, "files", req.params.name); // fix: req.params.name => path.basename(req.params.name)
  res.type("text/plain").end(fs.readFileSync(file)); // path-traversal
});

router.get("/status", async (req, res) => {
  const reply = await fetch(req.query.url); // ssrf, fix: req.query.url => "http://status.invalid/" + encodeURIComponent(req.query.url)
  res.json({ status: reply.status });
});

module.exports = router;
