# Three images, each built from the repository's root:
#   docker build -f infra/Dockerfile --target services|verifier|s3 .
FROM node:24-bookworm-slim AS build
ENV TURBO_TELEMETRY_DISABLED=1
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts && rm -rf .turbo

FROM node:24-bookworm-slim AS runtime
ENV NODE_ENV=production NINEGATE_HOST=0.0.0.0 NINEGATE_HEALTH_PORT=9464 HOME=/tmp
WORKDIR /app
HEALTHCHECK --interval=10s --timeout=10s --start-period=120s CMD ["node", "infra/is-ready.js"]

# The gateway, studio-team, the writer and the cost-ledger differ only in their command.
FROM runtime AS services
COPY --from=build /app /app
USER 1000:1000
CMD ["node", "apps/gateway/dist/main.js"]

FROM runtime AS verifier
RUN apt-get update \
  && apt-get install --yes --no-install-recommends chromium-headless-shell \
  && rm -rf /var/lib/apt/lists/*
ENV NINEGATE_CHROMIUM=/usr/lib/chromium/chromium-headless-shell
COPY --from=build /app /app
USER 1000:1000
CMD ["node", "apps/verifier/dist/main.js"]

# Garage's own image has no shell with which to make the bucket.
FROM debian:bookworm-slim AS s3
COPY --from=dxflrs/garage:v2.2.0 /garage /usr/local/bin/garage
COPY infra/s3/start.sh /usr/local/bin/start.sh
RUN install --directory --owner=1000 --group=1000 /data
USER 1000:1000
WORKDIR /data
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s CMD ["sh", "-c", "test -f ready && garage -c garage.toml status"]
CMD ["sh", "/usr/local/bin/start.sh"]
