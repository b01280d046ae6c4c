#!/bin/sh
# Adds the secrets that docker-compose.yml needs to .env, and leaves any that it already has.
set -eu
umask 077
touch .env
chmod 600 .env
[ -z "$(tail -c 1 .env)" ] || echo >> .env

for name in NINEGATE_SECRET NINEGATE_BOOTSTRAP_KEY NINEGATE_FINANCE_KEY \
  MYSQL_PASSWORD REDIS_PASSWORD REDIS_VERIFIER_PASSWORD S3_SECRET; do
  grep -Eq "$name=[^[:space:]]" .env || echo "$name=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')" >> .env
done
