# POSTGRES_PASSWORD=letters-and-digits docker compose up
services:
  flambeau:
    build: .
    ports:
      - "8000:8000"
    environment:
      FLAMBEAU_REDIS_URL: redis://redis:6379
      FLAMBEAU_DATABASE_URL: postgresql://flambeau:${POSTGRES_PASSWORD:?choose a password}@postgres/flambeau
      FLAMBEAU_PUBLIC_URL: ${FLAMBEAU_PUBLIC_URL:-http://localhost:8000}
      FLAMBEAU_WORKERS: ${FLAMBEAU_WORKERS:-1}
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
