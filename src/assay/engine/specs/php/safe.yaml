library: Safe
packages: Safe
# PHP's own functions, but for throwing where those give false.
aliases:
  Safe.exec: exec
  Safe.system: system
  Safe.passthru: passthru
  Safe.shell_exec: shell_exec
  Safe.popen: popen
  Safe.proc_open: proc_open
  Safe.file: file
  Safe.file_get_contents: file_get_contents
  Safe.file_put_contents: file_put_contents
  Safe.fopen: fopen
  Safe.readfile: readfile
  Safe.unlink: unlink
  Safe.copy: copy
  Safe.rename: rename
  Safe.mkdir: mkdir
  Safe.rmdir: rmdir
  Safe.scandir: scandir
  Safe.realpath: realpath
  Safe.preg_match: preg_match
  Safe.preg_replace: preg_replace
  Safe.preg_split: preg_split
  Safe.json_decode: json_decode
  Safe.json_encode: json_encode
  Safe.base64_decode: base64_decode
  Safe.parse_url: parse_url
  Safe.sprintf: sprintf
  Safe.substr: substr
  Safe.curl_init: curl_init
  Safe.curl_setopt: curl_setopt
  Safe.simplexml_load_string: simplexml_load_string
examples:
  - page.php: |
      <?php
      use function Safe\file_get_contents;

      file_get_contents("/srv/" . $_GET["name"]); // expect: CWE-22
      file_get_contents("/srv/" . basename($_GET["name"])); // safe: CWE-22
