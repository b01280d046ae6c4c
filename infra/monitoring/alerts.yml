# They expect the job "ninegate", and a label "service" that names the app.
groups:
  - name: ninegate
    rules:
      - alert: NinegateServiceDown
        expr: >
          label_replace(absent(up{job="ninegate", service="gateway"} == 1), "service", "gateway", "", "")
          or label_replace(absent(up{job="ninegate", service="studio-team"} == 1), "service", "studio-team", "", "")
          or label_replace(absent(up{job="ninegate", service="writer"} == 1), "service", "writer", "", "")
          or label_replace(absent(up{job="ninegate", service="verifier"} == 1), "service", "verifier", "", "")
          or label_replace(absent(up{job="ninegate", service="cost-ledger"} == 1), "service", "cost-ledger", "", "")
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.service }} answers. Runs wait, and go on when it is back.

      - alert: NinegateQueueBehind
        expr: max by (queue) (ninegate_queue_oldest_wait_seconds) > 120
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Jobs wait over two minutes in the {{ $labels.queue }} queue. Add replicas of the service that takes it.

      - alert: NinegateRedisAway
        expr: absent(ninegate_queue_jobs) and on () max(up{job="ninegate", service="gateway"}) == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The gateway cannot read the queues from Redis.

      - alert: NinegateRunsFailing
        expr: sum(increase(ninegate_runs_ended_total{status="failed"}[30m])) > 0
        labels: { severity: critical }
        annotations:
          summary: A run ended on a fault of the service. The log of the writer or studio-team has the cause.

      - alert: NinegateBreakersTripping
        expr: >
          sum(increase(ninegate_runs_ended_total{status="stopped", reason!="cancelled"}[1h]))
          / (sum(increase(ninegate_runs_ended_total[1h])) >= 10) > 0.3
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over 30% of runs stop undelivered. Look at the reasons, and at the last change of policy.

      - alert: NinegateModelCallsFailing
        expr: >
          sum by (model) (increase(ninegate_model_calls_total{ending!="completed"}[10m]))
          / (sum by (model) (increase(ninegate_model_calls_total[10m])) >= 10) > 0.2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 20% of calls to {{ $labels.model }} fail.

      - alert: NinegateCacheMissed
        expr: >
          sum(increase(ninegate_model_tokens_total{stage="writer", kind="cacheRead"}[1h]))
          / (sum(increase(ninegate_model_tokens_total{stage="writer", kind!="output"}[1h])) > 5e6) < 0.5
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Under half of the writer's input comes from the provider's cache, so games cost several times more.

      - alert: NinegateApiFailing
        expr: >
          sum(increase(ninegate_http_request_seconds_count{status=~"5.."}[5m]))
          / (sum(increase(ninegate_http_request_seconds_count[5m])) >= 20) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 5% of API calls fail on the server's side.

      - alert: NinegateReconciliationBehind
        expr: max(ninegate_ledger_log_lag_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The ledger has not read new-api's log for 15 minutes.

      - alert: NinegateOpenDifferences
        expr: max by (kind) (ninegate_ledger_open_differences) > 0
        for: 1h
        labels: { severity: info }
        annotations:
          summary: Finance has {{ $labels.kind }} calls to rule on.

      - alert: NinegateRetentionFailed
        expr: sum(increase(ninegate_retention_sweeps_total{ending="failed"}[1d])) > 0
        labels: { severity: warning }
        annotations:
          summary: Old data was not cleared. The gateway's log has the cause.
