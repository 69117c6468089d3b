# Put DISCORD_TOKEN in .env beside this file, then: make docker
# docs/operating.md has the rest.
name: cribbage

services:
  bot:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    # These come from .env. After a change there, `docker compose up -d` starts the bot with the new values.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the token in .env}
      CRIBBAGE_BACKUPS:
      CRIBBAGE_LOG_LEVEL:
      CRIBBAGE_METRICS_PORT:
      CRIBBAGE_OPEN_CLUB:
      CRIBBAGE_PAUSE:
      CRIBBAGE_PRIVACY_URL:
      CRIBBAGE_RATE_LIMIT:
      CRIBBAGE_SHARDS:
      CRIBBAGE_SUPPORT_URL:
      CRIBBAGE_TERMS_URL:
      DISCORD_API_BASE:
      DISCORD_GATEWAY_URL:
      # Inside the container.
      CRIBBAGE_METRICS_HOST: 0.0.0.0
    # Only this machine can reach it. With no port set, nothing listens behind it.
    ports:
      - 127.0.0.1:${CRIBBAGE_METRICS_PORT:-}:${CRIBBAGE_METRICS_PORT:-9121}
    volumes:
      - data:/data
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    healthcheck:
      test: ["CMD", "cribbage-bot", "health"]
      interval: 30s
      timeout: 10s
      start_period: 2m
    logging:
      driver: local

volumes:
  data:
    # The name that `docker run -v cribbage:/data` uses, so that either way finds the same games.
    name: cribbage
