# POSTGRES_PASSWORD=letters-and-digits docker compose up
services:
  flambeau:
    build: .
    ports:
      # Behind a proxy on this machine: FLAMBEAU_PUBLISH=127.0.0.1:8000
      - "${FLAMBEAU_PUBLISH:-8000}:8000"
    environment:
      FLAMBEAU_REDIS_URL: redis://redis:6379
      FLAMBEAU_DATABASE_URL: postgresql://flambeau:${POSTGRES_PASSWORD:?choose a password}@postgres/flambeau
      FLAMBEAU_PUBLIC_URL: ${FLAMBEAU_PUBLIC_URL:-http://localhost:8000}
      FLAMBEAU_WORKERS: ${FLAMBEAU_WORKERS:-1}
      # An empty one has the server's default.
      FLAMBEAU_TRUSTED_PROXIES: ${FLAMBEAU_TRUSTED_PROXIES:-}
      FLAMBEAU_METRICS_TOKEN: ${FLAMBEAU_METRICS_TOKEN:-}
      FLAMBEAU_LOG_FORMAT: ${FLAMBEAU_LOG_FORMAT:-}
      FLAMBEAU_CONNECTIONS_PER_USER: ${FLAMBEAU_CONNECTIONS_PER_USER:-}
      FLAMBEAU_VISITORS_PER_ADDRESS: ${FLAMBEAU_VISITORS_PER_ADDRESS:-}
      FLAMBEAU_VISITORS_PER_PROCESS: ${FLAMBEAU_VISITORS_PER_PROCESS:-}
      FLAMBEAU_DOWNLOADS_PER_USER: ${FLAMBEAU_DOWNLOADS_PER_USER:-}
      FLAMBEAU_DOWNLOADS_PER_PROCESS: ${FLAMBEAU_DOWNLOADS_PER_PROCESS:-}
      FLAMBEAU_TOURNAMENTS_PER_USER: ${FLAMBEAU_TOURNAMENTS_PER_USER:-}
      FLAMBEAU_SIGN_UPS_PER_HOUR: ${FLAMBEAU_SIGN_UPS_PER_HOUR:-}
      FLAMBEAU_STALL_SECONDS: ${FLAMBEAU_STALL_SECONDS:-}
    volumes:
      - flambeau:/data
    depends_on:
      redis:
        condition: service_healthy
      postgres:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  redis:
    image: redis:8
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction --save ""
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: flambeau
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first initialises, PostgreSQL already answers on its Unix socket.
      test: pg_isready --host 127.0.0.1 --username flambeau
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  flambeau:
  redis:
  postgres:
