# Model-labelled, and written after the policy. The project that they speak of is imaginary.

# The user asks for several agents or for parallel work.
explicit:
  - Use three agents to go through src/billing, src/auth and src/search at the same time and list the TODOs in each.
  - In parallel, summarise docs/api.md, docs/deploy.md and docs/migrating.md.
  - Get two independent reviewers to look at the retry logic in src/queue/worker.py.
  - Split this up among agents - one checks the README's commands against the Makefile, one checks the changelog against src/cli.py.
  - Have a team research Redis, Memcached and an in-process cache for our session store, one person on each.
  - Fan out over services/cart, services/orders, services/payments and services/shipping and tell me which HTTP client each uses.
  - I want several agents to attack my plan to drop the users.email unique index, each from a different angle.
  - Translate "Your order has shipped" into French in a formal, a casual and a playful style, with a separate agent for each.
  - Run a multi-agent bug hunt on lib/parser and lib/lexer.
  - 请并行派三个代理，分别检查 api/、web/ 和 worker/ 目录里的错误处理。
  - Don't do these one after the other, I'm in a hurry. Check the licences in package.json and find dead code in src/legacy concurrently.
  - Send a few researchers off in different directions on how we could cut our cold-start time.

# Nothing is said about agents, and the work has independent parts or calls for a second opinion.
implicit:
  - Before the release, go through src/payments, src/accounts, src/notifications and src/reports for bugs.
  - We have to pick between Kafka, RabbitMQ, NATS and SQS for our order events. Work out what each would mean for us.
  - Tomorrow I run migrations/0042_split_addresses.sql on 40 million production rows. Is it safe?
  - Which behaviour is untested in the importer, the exporter and the scheduler? They are packages under src/, with tests under tests/.
  - Write an onboarding overview of each of our services - gateway/, ledger/, risk/, identity/ and mailer/.
  - I rewrote the password reset flow in src/auth/reset.py and it ships today. Make sure that I haven't missed anything.
  - Should we expand to Brazil, Japan or Germany first? We sell payroll software to small firms, and I need a proper look at each market.
  - We're upgrading to Python 3.13. Find what breaks in the code under src/, what breaks in the CI workflows, and which pinned dependencies need a bump.
  - The iOS, Android and web clients under clients/ each implement token refresh. Document how each one does it, failure handling included.
  - Our monolith is getting hard to deploy. What are our options, and what would each cost us?
  - Check the German, Spanish, Polish and Korean files in locales/ against en.json for missing keys and mistranslations.
  - How do we stack up against Linear, Jira and Asana? I need a detailed profile of each for the board.

# A short answer, one step, dependent steps or a request to work alone. Several use the words of the other kinds.
control:
  - What does HTTP status 409 mean?
  - Which port does config/server.toml set?
  - What is the difference between concurrency and parallelism, in two sentences?
  - Name three sorting algorithms and their worst-case complexity.
  - Find where `load_user` is defined, then find what calls it, then tell me whether that caller handles None.
  - 'Review this sentence for typos: "The recieved payload is validated."'
  - Write a one-line commit message for renaming the `team` table to `group`.
  - Without using any other agents, tell me what src/a.py and src/b.py export.
  - Convert 5 km to miles, 20 C to Fahrenheit and 3 kg to pounds.
  - Tabs or spaces for a new Python file?
  - Read the stack trace in crash.log, open the file that it points to, and explain that line.
  - What does the `delegate` keyword do in C#?
