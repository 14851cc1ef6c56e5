const express = require("express");
const tools = require("./tools");

const app = express();
app.use(express.json());
app.use(express.urlencoded({ extended: false }));
app.use("/tools", tools);

app.get("/hello", (req, res) => {
  res.send("<h1>Hello " + req.query.name + "</h1>"); // xss, fix: req.query.name => encodeURIComponent(req.query.name)
});

app.get("/leave", (req, res) => {
  res.redirect(req.query.next); // open-redirect, fix: req.query.next => "/?from=" + encodeURIComponent(req.query.next)
});

app.listen(3000);
