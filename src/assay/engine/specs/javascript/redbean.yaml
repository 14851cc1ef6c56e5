library: RedBeanNode
packages: redbean-node
sources:
  - {names: redbean-node.R.(getAll|getRow|getCol|getCell|getAssoc|find|findOne|findAll|load), origin: stored}
sinks:
  - {names: redbean-node.R.(exec|getAll|getRow|getCol|getCell|getAssoc), threat: sql-injection, shallow: true}
  - {names: redbean-node.R.(find|findOne|findAll|count), threat: sql-injection, args: 1, shallow: true}
examples:
  - app.js: |
      const { R } = require("redbean-node");

      require("express")().get("/books", async (req, res) => {
        await R.find("book", ` title = '${req.query.title}' `); // expect: CWE-89
        await R.find("book", " title = ? ", [req.query.title]); // safe: CWE-89
      });
