library: zipfile and tarfile
aliases:
  tarfile.(open|TarFile.open): tarfile.TarFile
types:
  zipfile.ZipFile.(infolist|filelist).[] zipfile.ZipFile.getinfo: zipfile.ZipInfo
  tarfile.TarFile.[] tarfile.TarFile.getmembers.[] tarfile.TarFile.(next|getmember): tarfile.TarInfo
sources:
  - {names: zipfile.ZipFile.namelist zipfile.ZipInfo.filename tarfile.TarFile.getnames tarfile.TarInfo.(name|path|linkname), origin: archive}
propagators:
  # `ZipFile.extract` removes `..` itself, but `tarfile` trusts the names unless it is given a filter.
  - {names: tarfile.TarFile, args: [0, name, fileobj], adds: zip-slip}
  - {names: zipfile.ZipFile.(open|read|extract|extractall) tarfile.TarFile.extractfile, args: []}
sinks:
  - {names: tarfile.TarFile.(extractall|extract), threat: zip-slip, args: self, unless: [{arg: filter, spelled: data|tar}, {arg: members}]}
  - {names: tarfile.TarFile, threat: path-traversal, args: [0, name]}
  - {names: zipfile.ZipFile, threat: path-traversal, quiet: true, args: [0, file], when: [{arg: [0, file], kind: text}]}
  - {names: zipfile.ZipFile.write tarfile.TarFile.add, threat: path-traversal}
  - {names: zipfile.ZipFile.extractall tarfile.TarFile.extractall, threat: path-traversal, args: [0, path], quiet: true}
examples:
  - app.py: |
      import os, tarfile, zipfile
      from flask import request

      def unpack(source):
          with zipfile.ZipFile(source) as archive:
              for entry in archive.infolist():
                  open(os.path.join("out", entry.filename), "wb")  # expect: CWE-22
                  archive.extract(entry, "out")  # safe: CWE-22
          with tarfile.open(fileobj=request.stream) as archive:
              archive.extractall("out")  # expect: CWE-22
              archive.extractall("out", filter="data")  # safe: CWE-22
