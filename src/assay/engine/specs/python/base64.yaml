library: base64
propagators:
  - {names: base64.(b64decode|urlsafe_b64decode|standard_b64decode|b32decode|b16decode|b85decode|decodebytes|decodestring) binascii.(unhexlify|a2b_*) bytes.fromhex codecs.decode (zlib|gzip|bz2|lzma).decompress, args: 0, decodes: true}
  - {names: codecs.encode (zlib|gzip|bz2|lzma).compress, args: 0}
sanitizers:
  - {names: base64.(b64encode|urlsafe_b64encode|standard_b64encode|b32encode|b16encode|encodebytes) binascii.(hexlify|b2a_*), args: 0, clears: all}
examples:
  - app.py: |
      import base64, os
      from flask import request

      def run():
          packed = base64.b64encode(request.data)
          os.system("store " + packed.decode())  # safe: CWE-78
          os.system("store " + base64.b64decode(packed).decode())  # expect: CWE-78
