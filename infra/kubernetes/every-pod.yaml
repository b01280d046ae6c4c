apiVersion: apps/v1
kind: Deployment
metadata: { name: any }
spec:
  template:
    metadata:
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '9464' }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # A service drains for up to 60 s.
      terminationGracePeriodSeconds: 70
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: app
          ports: [{ name: health, containerPort: 9464 }]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          # The port opens once migrations are done, and a replica waits up to five minutes for another's.
          startupProbe: { httpGet: { path: /livez, port: health }, periodSeconds: 2, failureThreshold: 180 }
          livenessProbe: { httpGet: { path: /livez, port: health }, timeoutSeconds: 10, failureThreshold: 6 }
          readinessProbe: { httpGet: { path: /readyz, port: health }, timeoutSeconds: 5 }
          volumeMounts: [{ name: tmp, mountPath: /tmp }]
      volumes: [{ name: tmp, emptyDir: { sizeLimit: 2Gi } }]
