# The secret "ninegate" holds their settings. scaling.yaml sets the replicas of those that name none.
apiVersion: apps/v1
kind: Deployment
metadata: { name: gateway }
spec:
  replicas: 2
  selector: { matchLabels: { service: gateway } }
  template:
    metadata: { labels: { service: gateway } }
    spec:
      containers:
        - name: app
          image: ninegate-services
          command: [node, apps/gateway/dist/main.js]
          # An ingress learns of a pod's end only after it has begun, and SIGTERM closes the ports at once.
          lifecycle: { preStop: { exec: { command: [sleep, '5'] } } }
          envFrom: [{ secretRef: { name: ninegate } }]
          env: [{ name: NINEGATE_LEDGER_URL, value: 'tcp://cost-ledger:8082' }]
          resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 2Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: gateway }
spec:
  selector: { service: gateway }
  ports: [{ name: api, port: 8900 }, { name: play, port: 8901 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cost-ledger }
spec:
  replicas: 2
  selector: { matchLabels: { service: cost-ledger } }
  template:
    metadata: { labels: { service: cost-ledger } }
    spec:
      containers:
        - name: app
          image: ninegate-services
          command: [node, apps/cost-ledger/dist/main.js]
          envFrom: [{ secretRef: { name: ninegate } }]
          env: [{ name: NINEGATE_LEDGER_URL, value: 'tcp://cost-ledger:8082' }]
          resources: { requests: { cpu: 250m, memory: 256Mi }, limits: { memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: cost-ledger }
spec:
  selector: { service: cost-ledger }
  ports: [{ name: finance, port: 8081 }, { name: calls, port: 8082 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: studio-team }
spec:
  selector: { matchLabels: { service: studio-team } }
  template:
    metadata: { labels: { service: studio-team } }
    spec:
      containers:
        - name: app
          image: ninegate-services
          command: [node, apps/studio-team/dist/main.js]
          envFrom: [{ secretRef: { name: ninegate } }]
          env: [{ name: NINEGATE_LEDGER_URL, value: 'tcp://cost-ledger:8082' }]
          resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 2Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: writer }
spec:
  selector: { matchLabels: { service: writer } }
  template:
    metadata: { labels: { service: writer } }
    spec:
      containers:
        - name: app
          image: ninegate-services
          command: [node, apps/writer/dist/main.js]
          envFrom: [{ secretRef: { name: ninegate } }]
          env: [{ name: NINEGATE_LEDGER_URL, value: 'tcp://cost-ledger:8082' }]
          resources: { requests: { cpu: 500m, memory: 1Gi }, limits: { memory: 4Gi } }
