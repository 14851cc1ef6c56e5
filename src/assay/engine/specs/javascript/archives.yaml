library: Archive readers
packages: adm-zip unzipper yauzl tar-stream jszip node-stream-zip
aliases:
  unzip unzip-stream: unzipper
sources:
  - {names: any.entryName, attribute: true, origin: archive}
  - {names: <archive-entry>.(path|name|fileName|linkname) unzipper.Open.(file|buffer|url).files jszip.loadAsync.files, origin: archive}
parameters:
  - {names: entry, type: <archive-entry>, imported: unzipper unzip unzip-stream yauzl tar tar-stream node-stream-zip}
callbacks:
  - {names: any.on, params: [<archive-entry>], when: [{arg: 0, equals: [entry]}]}
sinks:
  - {names: adm-zip.(extractAllTo|writeZip|addLocalFile|addLocalFolder), threat: path-traversal}
  - {names: tar.(x|extract|c|create), threat: path-traversal, args: [0.file, 0.cwd, 0.C], quiet: true}
  - {names: archiver.(file|directory), threat: path-traversal, quiet: true}
examples:
  - unpack.js: |
      const AdmZip = require("adm-zip");
      const fs = require("fs");
      const path = require("path");
      for (const item of new AdmZip("books.zip").getEntries()) {
        fs.writeFileSync(path.join("out", item.entryName), item.getData()); // expect: CWE-22
        fs.writeFileSync(path.join("out", path.basename(item.entryName)), item.getData()); // safe: CWE-22
      }
