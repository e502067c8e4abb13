# This seed is public. Make your own with: openssl rand -base64 48
apiVersion: v1
kind: Secret
metadata:
  name: preserve-seed
  namespace: crossplane-system
data:
  seed: YW4tZXhhbXBsZS1zZWVkLXRoYXQtZXZlcnlib2R5LWtub3dz
