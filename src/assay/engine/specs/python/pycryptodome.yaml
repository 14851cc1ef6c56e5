library: PyCryptodome
packages: Crypto Cryptodome
aliases:
  Cryptodome: Crypto
roles:
  - {names: Crypto.Cipher.(DES|DES3|ARC2|ARC4|Blowfish|CAST|XOR).new, role: cipher}
  - {names: Crypto.Cipher.AES.new, role: cipher, args: [1, mode]}
  - {names: Crypto.Cipher.AES.new, role: iv, args: [2, iv, IV, nonce]}
  - {names: Crypto.Cipher.(AES|DES|DES3|ARC2|ARC4|Blowfish|ChaCha20).new Crypto.Hash.HMAC.new, role: secret, args: [0, key]}
  - {names: Crypto.Hash.(MD2|MD4|MD5|SHA|SHA1|SHA256).new, role: hash}
  - {names: Crypto.PublicKey.(RSA|DSA).generate rsa.newkeys, role: key-bits, args: [0, bits]}
examples:
  - app.py: |
      from Crypto.Cipher import AES, DES

      def seal(key):
          DES.new(key, DES.MODE_CBC)  # expect: CWE-327
          AES.new(key, AES.MODE_ECB)  # expect: CWE-327
          AES.new(key, AES.MODE_CBC, b"0123456789abcdef")  # expect: CWE-327
          AES.new(key, AES.MODE_GCM)  # safe: CWE-327
