# Put DISCORD_TOKEN in .env beside this file, then: docker compose up -d --build
# docs/operating.md has the rest.
name: cribbage

services:
  bot:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    environment:
      DISCORD_TOKEN_FILE: /run/secrets/discord_token
      # These come from .env, if they are set there.
      CRIBBAGE_BACKUPS:
      CRIBBAGE_LOG_LEVEL:
      CRIBBAGE_OPEN_CLUB:
      CRIBBAGE_PAUSE:
      CRIBBAGE_RATE_LIMIT:
      CRIBBAGE_SHARDS:
    secrets:
      - discord_token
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

secrets:
  discord_token:
    environment: DISCORD_TOKEN

volumes:
  data:
    # The name that `docker run -v cribbage:/data` uses, so that either way finds the same games.
    name: cribbage
