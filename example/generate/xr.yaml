apiVersion: example.org/v1
kind: Database
metadata:
  name: orders
  namespace: shop
spec:
  region: us-east-1
