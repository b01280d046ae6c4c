# The secret "ninegate-verifier" holds NINEGATE_REDIS_URL, with the user of infra/redis/start.sh, and nothing else secret.
apiVersion: apps/v1
kind: Deployment
metadata: { name: verifier }
spec:
  selector: { matchLabels: { service: verifier } }
  template:
    metadata: { labels: { service: verifier } }
    spec:
      # Makes the pod's pause process the one that reaps a dead browser's children.
      shareProcessNamespace: true
      containers:
        - name: app
          image: ninegate-verifier
          envFrom: [{ secretRef: { name: ninegate-verifier } }]
          resources: { requests: { cpu: '2', memory: 2Gi }, limits: { memory: 4Gi } }
          securityContext:
            # infra/verifier/seccomp.json, copied to /var/lib/kubelet/seccomp/ on each node.
            seccompProfile: { type: Localhost, localhostProfile: ninegate-verifier.json }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: verifier }
spec:
  podSelector: { matchLabels: { service: verifier } }
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: health }]
  egress:
    # Label the pods of Redis, the S3 server and any trace collector. For one outside the cluster, add its ipBlock.
    - to:
        - namespaceSelector: {}
          podSelector: { matchLabels: { ninegate/open-to-verifiers: 'true' } }
    # The cluster's DNS forwards outside names. Remove this rule if the addresses in your settings are numeric.
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: kube-system } }
          podSelector: { matchLabels: { k8s-app: kube-dns } }
      ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
