apiVersion: example.org/v1
kind: Database
metadata:
  name: orders
  namespace: shop
spec:
  # A careless edit has removed "region: us-east-1" and "backups: true".
  storageGB: 50
