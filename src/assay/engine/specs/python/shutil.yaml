library: shutil
sinks:
  - {names: shutil.(copy|copy2|copyfile|copytree|move|unpack_archive), threat: path-traversal zip-slip, args: [0, 1, src, dst, filename, extract_dir]}
  - {names: shutil.(copy|copy2|copyfile|move), threat: unrestricted-upload, args: [1, dst], quiet: true}
  - {names: shutil.(rmtree|make_archive|chown), threat: path-traversal zip-slip, args: [0, path, base_name, root_dir]}
  - {names: shutil.make_archive, threat: path-traversal, args: [2, 3, base_dir]}
  - {names: fsspec.open, threat: path-traversal}
  - {names: boto3.(client|resource.meta.client).download_file, threat: path-traversal, args: [2, Filename]}
  - {names: boto3.(client|resource.meta.client).upload_file, threat: path-traversal, args: [0, Filename]}
propagators:
  - {names: shutil.copyfileobj, args: []}
examples:
  - app.py: |
      import shutil
      from flask import request

      def drop():
          shutil.rmtree("/srv/" + request.args["id"])  # expect: CWE-22
          shutil.rmtree("/srv/%d" % int(request.args["id"]))  # safe: CWE-22
