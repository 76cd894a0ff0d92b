# The whole stack on one machine. Its settings go in deploy/.env: see docs/operator/deployment.md.
name: chinchon

x-chinchon: &chinchon
  build: ..
  init: true
  restart: unless-stopped
  stop_grace_period: 45s
  env_file:
    - path: .env
      required: false
  environment:
    CHINCHON_URL: ${CHINCHON_URL:-http://localhost:8000}
    DATABASE_URL: postgres://chinchon:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/chinchon
    CHINCHON_PREPARED_STATEMENTS: "on"
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis/0
    # Who runs the site, for its privacy, terms and contact pages.
    CHINCHON_OPERATOR_NAME: ${CHINCHON_OPERATOR_NAME:-}
    CHINCHON_OPERATOR_ADDRESS: ${CHINCHON_OPERATOR_ADDRESS:-}
    CHINCHON_OPERATOR_EMAIL: ${CHINCHON_OPERATOR_EMAIL:-}
    # Days for which notifications are kept; 0 is for ever.
    CHINCHON_NOTIFICATION_DAYS: ${CHINCHON_NOTIFICATION_DAYS:-0}
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *chinchon
    ports:
      - 127.0.0.1:8000:8000
    ulimits:
      nofile: 65536
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz", timeout=5)
      interval: 10s
      start_period: 2m

  worker:
    <<: *chinchon
    command: [worker]

  beat:
    <<: *chinchon
    command: [beat]

  postgres:
    image: postgres:15
    restart: unless-stopped
    command:
      - postgres
      # Each web process may take 25 and each worker 35, so the default 100 is soon passed.
      - --max_connections=200
      # Statements and failing rows hold seeds and hands.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: chinchon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=chinchon]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to be saved.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]

volumes:
  data:
  postgres:
