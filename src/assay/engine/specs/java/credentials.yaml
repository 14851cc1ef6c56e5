library: Credentials in Spring Security, Shiro, JAAS and JSON Web Tokens
packages: org.apache.shiro javax.security.auth
routes:
  # These are given what a stranger has typed, before anything has checked it.
  - {bases: org.springframework.security.authentication.(|Reactive)Authentication(Provider|Manager), functions: authenticate, params: [remote], hook: true}
  - {bases: org.apache.shiro.realm.(Authorizing|Authenticating|jdbc.Jdbc)Realm, functions: doGetAuthenticationInfo, params: [remote], hook: true}
sources:
  - names: javax.security.auth.callback.NameCallback.getName
  # A token's header picks the key, and so is read before the signature is checked.
  - names: io.jsonwebtoken.JwsHeader.(get|getKeyId) com.auth0.jwt.(JWT.decode|interfaces.DecodedJWT).(getKeyId|getHeaderClaim)
  - names: com.nimbusds.jose.JWSHeader.(getKeyID|getJWKURL|getX509CertURL)
propagators:
  - {names: org.springframework.security.core.Authentication.(getName|getPrincipal), args: self, when: [{arg: self, origin: remote}]}
examples:
  - Login.java: |
      import java.io.FileReader;
      import java.sql.Connection;
      import io.jsonwebtoken.JwsHeader;
      import org.springframework.security.authentication.AuthenticationProvider;
      import org.springframework.security.core.Authentication;

      class Login implements AuthenticationProvider {
          Connection db;

          public Authentication authenticate(Authentication claimed) {
              db.prepareStatement("SELECT * FROM users WHERE name = '" + claimed.getName() + "'"); // expect: CWE-89
              db.prepareStatement("SELECT * FROM users WHERE name = ?").setString(1, claimed.getName()); // safe: CWE-89
              return null;
          }

          void key(JwsHeader header) throws Exception {
              new FileReader("/keys/" + header.getKeyId()); // expect: CWE-22
          }
      }
