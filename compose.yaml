# Lynus on one host. docs/operating.md says what goes in .env and lynus.env.

x-lynus: &lynus
  build: .
  init: true
  restart: unless-stopped
  env_file: lynus.env
  environment:
    DATABASE_URL: postgres://lynus:${SERVING_PASSWORD:?}@postgres/lynus
    REDIS_URL: redis://redis:6379/0
    LYNUS_PROXY: "*" # the port below is open to this host alone
  volumes:
    - data:/data
    - backups:/backups
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  web:
    <<: *lynus
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready/')"]
      start_period: 1m

  worker:
    <<: *lynus
    command: [worker]
    deploy: { replicas: 2 }

  # The one service that owns the tables, and so could alter the log's triggers.
  migrate:
    <<: *lynus
    command: [migrate]
    restart: "no"
    environment:
      DATABASE_URL: postgres://lynus_owner:${OWNER_PASSWORD:?}@postgres/lynus
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    configs:
      - { source: roles, target: /docker-entrypoint-initdb.d/roles.sql }
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1]
      interval: 5s
      start_period: 1m

  # It only wakes workers, so it keeps nothing on disk.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]

configs:
  roles:
    content: |
      CREATE ROLE lynus_owner LOGIN PASSWORD '${OWNER_PASSWORD:?}';
      CREATE ROLE lynus LOGIN PASSWORD '${SERVING_PASSWORD:?}';
      CREATE DATABASE lynus OWNER lynus_owner;
      \connect lynus
      REVOKE ALL ON DATABASE lynus FROM PUBLIC;
      REVOKE CREATE ON SCHEMA public FROM PUBLIC;
      GRANT CONNECT ON DATABASE lynus TO lynus;
      GRANT CREATE ON SCHEMA public TO lynus_owner;
      ALTER DEFAULT PRIVILEGES FOR ROLE lynus_owner GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO lynus;
      ALTER DEFAULT PRIVILEGES FOR ROLE lynus_owner GRANT USAGE ON SEQUENCES TO lynus;

volumes:
  data:
  backups:
  postgres:
