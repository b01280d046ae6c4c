# Needs KEDA, and a Prometheus that scrapes the gateways: set serverAddress to it.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: verifier }
spec:
  scaleTargetRef: { name: verifier }
  minReplicaCount: 2
  maxReplicaCount: 100
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        query: sum(max by (state) (ninegate_queue_jobs{queue="verify", state=~"waiting|active"}))
        # Jobs for each replica: NINEGATE_VERIFIER_CONCURRENCY.
        threshold: '2'
        # With Redis away there is no figure, which must not be taken for an empty queue.
        ignoreNullValues: 'false'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: writer }
spec:
  scaleTargetRef: { name: writer }
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        query: sum(max by (state) (ninegate_queue_jobs{queue="write", state=~"waiting|active"}))
        # Three quarters of NINEGATE_CONCURRENT_RUNS.
        threshold: '48'
        # With Redis away there is no figure, which must not be taken for an empty queue.
        ignoreNullValues: 'false'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: studio-team }
spec:
  scaleTargetRef: { name: studio-team }
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        query: sum(max by (state) (ninegate_queue_jobs{queue="studio", state=~"waiting|active"}))
        # Three quarters of NINEGATE_CONCURRENT_RUNS.
        threshold: '48'
        # With Redis away there is no figure, which must not be taken for an empty queue.
        ignoreNullValues: 'false'
