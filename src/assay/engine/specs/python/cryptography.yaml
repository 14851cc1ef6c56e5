library: cryptography
packages: cryptography
aliases:
  cryptography.hazmat.primitives: <primitives>
  cryptography.hazmat.decrepit.ciphers.algorithms: <primitives>.ciphers.algorithms
sanitizers:
  - {names: cryptography.fernet.Fernet.encrypt, clears: all password}
roles:
  - {names: <primitives>.ciphers.algorithms.(TripleDES|ARC4|Blowfish|IDEA|CAST5|RC2) <primitives>.ciphers.modes.ECB, role: cipher}
  - {names: <primitives>.ciphers.modes.(CBC|CTR|GCM|CFB|OFB), role: iv, args: 0}
  - {names: <primitives>.hashes.(MD5|SHA1), role: hash}
  - {names: cryptography.fernet.Fernet <primitives>.ciphers.algorithms.AES <primitives>.ciphers.aead.(AESGCM|ChaCha20Poly1305), role: secret, args: [0, key]}
  - {names: <primitives>.asymmetric.rsa.generate_private_key, role: key-bits, args: [1, key_size]}
  - {names: <primitives>.asymmetric.dsa.generate_private_key, role: key-bits, args: [0, key_size]}
  - {names: <primitives>.kdf.pbkdf2.PBKDF2HMAC, role: iterations, args: [3, iterations]}
examples:
  - app.py: |
      from cryptography.hazmat.primitives.asymmetric import rsa
      from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

      def seal(key, nonce):
          Cipher(algorithms.AES(key), modes.ECB())  # expect: CWE-327
          Cipher(algorithms.AES(key), modes.GCM(nonce))  # safe: CWE-327
          rsa.generate_private_key(65537, key_size=1024)  # expect: CWE-326
          rsa.generate_private_key(65537, key_size=3072)  # safe: CWE-326
