apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: ninegate
resources: [namespace.yaml, services.yaml, verifier.yaml, scaling.yaml]

# Set newName to where you pushed them.
images:
  - { name: ninegate-services, newTag: 0.1.0 }
  - { name: ninegate-verifier, newTag: 0.1.0 }

patches:
  - { path: every-pod.yaml, target: { kind: Deployment } }
