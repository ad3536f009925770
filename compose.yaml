# Two web nodes and an engine worker, at http://localhost:8555. See docs/hosting.md.
# Put POSTGRES_PASSWORD=<letters and digits> in .env, then: docker compose up --build
# To invite other devices, also put WUZI_PUBLIC_URL=http://<this machine's address>:8555 there.

x-redis: &redis
  WUZI_REDIS_URL: redis://redis:6379/0

services:
  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["8555:80"]
    volumes: ["./deploy/compose-nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      web: { condition: service_healthy }

  web:
    build: .
    restart: unless-stopped
    deploy: { replicas: 2 }
    environment:
      <<: *redis
      WUZI_DATABASE_URL: postgresql://wuzi:${POSTGRES_PASSWORD:?put it in .env}@database/wuzi
      WUZI_PUBLIC_URL: ${WUZI_PUBLIC_URL:-http://localhost:8555} # or invitations would link to a container
      WUZI_TRUSTED_PROXIES: "*" # safe, because only the proxy has a published port
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8555/readyz')"]
      interval: 5s
      start_period: 30s
    depends_on:
      database: { condition: service_healthy }
      redis: { condition: service_healthy }

  worker:
    build: .
    command: [worker]
    restart: unless-stopped
    environment: *redis
    depends_on:
      redis: { condition: service_healthy }

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: wuzi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, wuzi]
      interval: 2s
      start_period: 30s

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # nothing in Redis needs to survive a restart
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

volumes:
  database:
