apiVersion: v1
kind: Namespace
metadata:
  name: ninegate
  labels: { pod-security.kubernetes.io/enforce: restricted }
