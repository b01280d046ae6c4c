# promtool test rules infra/monitoring/alerts.test.yml
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="ninegate", service="gateway"}', values: 1x60 }
      - { series: 'up{job="ninegate", service="studio-team"}', values: 1x60 }
      - { series: 'up{job="ninegate", service="cost-ledger"}', values: 1x60 }
      - { series: 'up{job="ninegate", service="writer"}', values: 1x20 0x40 }
      - { series: 'up{job="ninegate", service="verifier"}', values: 1x20 0x40 }
      - { series: 'ninegate_queue_jobs{queue="verify"}', values: 0x20 }
      - { series: 'ninegate_queue_oldest_wait_seconds{queue="verify"}', values: 0x20 0+60x40 }
      - { series: 'ninegate_runs_ended_total{status="delivered", reason="none"}', values: 0+1x60 }
      - { series: 'ninegate_runs_ended_total{status="failed", reason="internal"}', values: 0x40 1x20 }
      - { series: 'ninegate_runs_ended_total{status="stopped", reason="stuck"}', values: 0x20 0+3x40 }
    promql_expr_test:
      - { eval_time: 20m, expr: ALERTS, exp_samples: [] }
      - eval_time: 60m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - { labels: '{alertname="NinegateServiceDown"}', value: 2 }
          - { labels: '{alertname="NinegateQueueBehind"}', value: 1 }
          - { labels: '{alertname="NinegateRedisAway"}', value: 1 }
          - { labels: '{alertname="NinegateRunsFailing"}', value: 1 }
          - { labels: '{alertname="NinegateBreakersTripping"}', value: 1 }
