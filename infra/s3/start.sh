#!/bin/sh
# One Garage node in the current folder, with the bucket "ninegate" and one key for it. The file "ready" says when.
set -eu
umask 077
rm -f ready
export GARAGE_CONFIG_FILE=garage.toml RUST_LOG=warn

# Only the S3 port leaves loopback, since the verifier can reach this host.
cat > garage.toml <<CONFIG
metadata_dir = "meta"
data_dir = "data"
db_engine = "sqlite"
replication_factor = 1
metadata_fsync = true
data_fsync = true
rpc_bind_addr = "127.0.0.1:${S3_RPC_PORT:-3901}"
rpc_public_addr = "127.0.0.1:${S3_RPC_PORT:-3901}"
rpc_secret = "$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"

[s3_api]
s3_region = "us-east-1"
api_bind_addr = "${S3_ADDRESS:-0.0.0.0:3900}"
CONFIG

set_up() {
  until garage status > /dev/null 2>&1; do
    kill -0 $$
    sleep 0.1
  done
  if garage status | grep -q 'NO ROLE'; then
    # The capacity only weighs nodes against each other. It limits nothing.
    garage layout assign --zone one --capacity 1T "$(garage node id --quiet | cut -d @ -f 1)"
    garage layout apply --version 1
  fi
  garage bucket info ninegate 2> /dev/null || garage bucket create ninegate
  garage key info "$S3_KEY_ID" 2> /dev/null || garage key import --yes -n ninegate "$S3_KEY_ID" "$S3_SECRET"
  garage bucket allow --read --write ninegate --key "$S3_KEY_ID"
  touch ready
}

# What these commands print includes the key.
set_up > /dev/null &
exec garage server
