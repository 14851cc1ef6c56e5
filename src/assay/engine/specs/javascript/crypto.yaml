library: Node.js crypto
packages: crypto
types:
  crypto.(createHash|createHmac|Hash.update): crypto.Hash
scalars: crypto.(randomUUID|randomInt) uuid.(v4|v7) nanoid.nanoid
sources:
  - {names: Math.random crypto.pseudoRandomBytes lodash.(random|uniqueId) uuid.v1, origin: random}
sanitizers:
  - {names: crypto.Hash.update crypto.(hash|pbkdf2Sync|scryptSync) md5 sha1 js-md5 crypto-js.(MD5|SHA1|SHA256|SHA512|HmacSHA256), clears: all password}
  - {names: crypto.Hash.update, args: 0, into: self, clears: all password}
propagators:
  - {names: crypto.randomBytes, args: []}
roles:
  - {names: crypto.(createHash|hash|subtle.digest), role: hash, args: 0}
  - {names: md5 sha1 js-md5 js-sha1 blueimp-md5 crypto-js.(MD5|SHA1|SHA256|SHA512|md5|sha1|sha256), role: hash}
  - {names: crypto.Hash.update, role: hash-input, args: 0}
  - {names: crypto.(pbkdf2|pbkdf2Sync|scrypt|scryptSync), role: password-hash, args: 0}
  - {names: crypto.(pbkdf2|pbkdf2Sync), role: iterations, args: 2}
  - {names: crypto.(createCipheriv|createCipher), role: cipher, args: 0}
  - {names: crypto.createCipher, role: weak-cipher}
  - {names: crypto-js.(DES|TripleDES|RC4|Blowfish).encrypt, role: cipher}
  - {names: crypto-js.AES.encrypt, role: cipher, args: 2.mode}
  - {names: crypto.createCipheriv, role: iv, args: 2}
  - {names: crypto.(createHmac|createCipheriv|createDecipheriv|createCipher) crypto-js.(AES.encrypt|AES.decrypt|HmacSHA256), role: secret, args: 1}
  - {names: crypto.(generateKeyPair|generateKeyPairSync), role: key-bits, args: 1.modulusLength}
examples:
  - app.js: |
      const crypto = require("crypto");

      function seal(order, password, key, iv) {
        crypto.createHash("md5").update(order).digest("hex"); // expect: CWE-328
        crypto.createCipheriv("aes-128-ecb", key, null); // expect: CWE-327
        crypto.createCipheriv("aes-256-gcm", key, iv); // safe: CWE-327
        const resetToken = Math.random().toString(36).slice(2); // expect: CWE-330
        const width = Math.random() * 100; // safe: CWE-330
      }

      function keep(password) {
        return crypto.createHash("sha256").update(password).digest("hex"); // expect: CWE-916
      }
