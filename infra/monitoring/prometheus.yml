# For a Prometheus on the compose file's networks. Docker's DNS lists every replica under its service's name.
global:
  scrape_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: ninegate
    dns_sd_configs:
      - { names: [gateway, studio-team, writer, verifier, cost-ledger], type: A, port: 9464 }
    relabel_configs:
      - { source_labels: [__meta_dns_name], target_label: service }
