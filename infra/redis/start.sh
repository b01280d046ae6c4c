#!/bin/sh
# Valkey or Redis 7+, with one user for the trusted services and one for verifiers. Further arguments go to the server.
set -eu

# What BullMQ's worker sends, and what its scripts call. The server checks the keys of both.
VERIFIER_COMMANDS='
  +ping +quit +info +client|setname +client|setinfo +eval +evalsha +multi +exec
  +bzpopmin +del +exists +get +incr +pexpire +pttl +set +type
  +hdel +hexists +hget +hgetall +hincrby +hlen +hmget +hmset +hset +hsetnx
  +lindex +llen +lpos +lpush +lrange +lrem +ltrim +rpop +rpoplpush +rpush
  +sadd +scard +sismember +smembers +srem +xadd +xtrim
  +zadd +zcard +zcount +zpopmin +zrange +zrangebyscore +zrem +zremrangebyrank +zremrangebyscore
  +zrevrange +zrevrangebyscore +zscore'

exec "${REDIS_SERVER:-valkey-server}" - "$@" <<CONFIG
appendonly yes
save ""
maxmemory-policy noeviction
user default on >$REDIS_PASSWORD ~* &* +@all
user verifier on >$REDIS_VERIFIER_PASSWORD ~${NINEGATE_REDIS_PREFIX:-ninegate}:verify:* resetchannels -@all $(echo $VERIFIER_COMMANDS)
CONFIG
