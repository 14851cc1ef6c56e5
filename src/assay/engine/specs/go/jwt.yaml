library: golang-jwt
packages: github.com.golang-jwt.jwt
roles:
  - {names: any.SignedString, role: secret, args: 0}
  - {names: any.ParseUnverified, role: jwt-verification-off}
  - {names: any.SignedString, role: jwt-verification-off, when: [{arg: 0, spelled: UnsafeAllowNone}]}
examples:
  - tokens.go: |
      package tokens

      import "github.com/golang-jwt/jwt/v5"

      func issue(key []byte) {
          token := jwt.New(jwt.SigningMethodHS256)
          token.SignedString([]byte("letters")) // expect: CWE-798
          token.SignedString(key) // safe: CWE-798
      }
