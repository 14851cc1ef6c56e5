library: random
scalars: uuid.uuid4 secrets.(token_hex|token_urlsafe)
sources:
  - names: >
      random.(Random.|)(random|randint|randrange|getrandbits|randbytes|choice|choices|sample|uniform|normalvariate|gauss|triangular)
      numpy.random.(rand|random|randint|choice|bytes) uuid.uuid1
    origin: random
propagators:
  - {names: random.(Random.|SystemRandom.|)(choice|choices|sample) secrets.choice, args: 0}
  - {names: secrets.token_bytes os.urandom, args: []}
examples:
  - app.py: |
      import random
      import secrets

      def invite(user):
          user.reset_token = "".join(random.choice("abcdef") for _ in range(32))  # expect: CWE-330
          user.api_key = secrets.token_hex()  # safe: CWE-330
          user.otp = random.SystemRandom().randint(0, 999_999)  # safe: CWE-330
          user.greeting = random.choice(["Hello", "Hi"])  # safe: CWE-330
