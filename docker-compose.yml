# sh infra/new-env.sh && docker compose up --build --detach --scale verifier=2
# docs/operations.md explains it.
name: ninegate

x-confined: &confined
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  tmpfs: [/tmp]
  # A service drains for up to 60 s.
  stop_grace_period: 70s
  logging: { driver: local }

x-trusted: &trusted
  <<: *confined
  build: { context: ., dockerfile: infra/Dockerfile, target: services }
  env_file: .env
  environment:
    NINEGATE_SECRET: ${NINEGATE_SECRET:?run sh infra/new-env.sh}
    NINEGATE_BOOTSTRAP_KEY: ${NINEGATE_BOOTSTRAP_KEY:?run sh infra/new-env.sh}
    NINEGATE_FINANCE_KEY: ${NINEGATE_FINANCE_KEY:?run sh infra/new-env.sh}
    NINEGATE_HOST: 0.0.0.0
    NINEGATE_HEALTH_PORT: 9464
    NINEGATE_GATEWAY_PORT: 8900
    NINEGATE_PLAY_PORT: 8901
    NINEGATE_FINANCE_PORT: 8081
    NINEGATE_PLAY_URL: ${NINEGATE_PLAY_URL:-http://localhost:8901}
    NINEGATE_LEDGER_URL: tcp://cost-ledger:8082
    NINEGATE_DATABASE_URL: mysql://ninegate:${MYSQL_PASSWORD:?run sh infra/new-env.sh}@mysql:3306/ninegate?allowPublicKeyRetrieval=true
    NINEGATE_REDIS_URL: redis://default:${REDIS_PASSWORD:?run sh infra/new-env.sh}@redis:6379
    NINEGATE_REDIS_PREFIX: ninegate
    NINEGATE_S3_ENDPOINT: http://s3:3900
    NINEGATE_S3_BUCKET: ninegate
    NINEGATE_S3_ACCESS_KEY_ID: &s3-key-id GK6e696e656761746530303031
    NINEGATE_S3_SECRET_ACCESS_KEY: ${S3_SECRET:?run sh infra/new-env.sh}
  networks: [default, data]
  depends_on:
    mysql: { condition: service_healthy }
    redis: { condition: service_healthy }
    s3: { condition: service_healthy }

services:
  gateway:
    <<: *trusted
    command: [node, apps/gateway/dist/main.js]
    ports: ['${PUBLISH_ON:-127.0.0.1}:8900:8900', '${PUBLISH_ON:-127.0.0.1}:8901:8901']

  studio-team:
    <<: *trusted
    command: [node, apps/studio-team/dist/main.js]

  writer:
    <<: *trusted
    command: [node, apps/writer/dist/main.js]

  cost-ledger:
    <<: *trusted
    command: [node, apps/cost-ledger/dist/main.js]
    ports: ['${PUBLISH_ON:-127.0.0.1}:8081:8081']

  # It runs what a model wrote. It is given no .env, and its one network leads only to Redis and the S3 server.
  verifier:
    <<: *confined
    build: { context: ., dockerfile: infra/Dockerfile, target: verifier }
    environment:
      NINEGATE_REDIS_URL: redis://verifier:${REDIS_VERIFIER_PASSWORD:?run sh infra/new-env.sh}@redis:6379
      NINEGATE_LOG_LEVEL: ${NINEGATE_LOG_LEVEL:-}
      NINEGATE_LEASE_S: ${NINEGATE_LEASE_S:-}
      NINEGATE_OTLP_TRACES_URL: ${NINEGATE_OTLP_TRACES_URL:-}
      NINEGATE_VERIFIER_CONCURRENCY: ${NINEGATE_VERIFIER_CONCURRENCY:-}
      NINEGATE_VERIFIER_TIMEOUT_S: ${NINEGATE_VERIFIER_TIMEOUT_S:-}
    security_opt: ['no-new-privileges:true', 'seccomp=infra/verifier/seccomp.json']
    tmpfs: ['/tmp:size=2g']
    mem_limit: 4g
    pids_limit: 1024
    networks: [verify]
    depends_on:
      redis: { condition: service_healthy }
      s3: { condition: service_healthy }

  mysql:
    <<: *confined
    image: mysql:8.4
    user: mysql
    command: [--max-connections=500, --innodb-buffer-pool-size=1G, --skip-log-bin, --mysqlx=OFF]
    environment:
      MYSQL_DATABASE: ninegate
      MYSQL_USER: ninegate
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?run sh infra/new-env.sh}
      MYSQL_RANDOM_ROOT_PASSWORD: 'yes'
      MYSQL_ROOT_HOST: localhost
    read_only: false
    volumes: [mysql:/var/lib/mysql]
    networks: [data]
    healthcheck:
      # Over TCP, which the image's first-start server does not offer.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 5s
      start_period: 120s

  redis:
    <<: *confined
    image: valkey/valkey:9-alpine
    user: valkey
    entrypoint: [sh, /start.sh]
    command: [--dir, /data]
    environment:
      REDIS_PASSWORD: ${REDIS_PASSWORD:?run sh infra/new-env.sh}
      REDIS_VERIFIER_PASSWORD: ${REDIS_VERIFIER_PASSWORD:?run sh infra/new-env.sh}
    volumes: [redis:/data, ./infra/redis/start.sh:/start.sh:ro]
    networks: [data, verify]
    healthcheck:
      test: [CMD-SHELL, 'REDISCLI_AUTH="$$REDIS_PASSWORD" valkey-cli ping | grep -q PONG']
      interval: 5s

  s3:
    <<: *confined
    build: { context: ., dockerfile: infra/Dockerfile, target: s3 }
    environment:
      S3_KEY_ID: *s3-key-id
      S3_SECRET: ${S3_SECRET:?run sh infra/new-env.sh}
    volumes: [s3:/data]
    networks: [data, verify]

networks:
  data:
    internal: true
  verify:
    internal: true
    # An internal network can still reach the host, unless its bridge has no address.
    driver_opts: { com.docker.network.bridge.inhibit_ipv4: 'true' }

volumes:
  mysql:
  redis:
  s3:
