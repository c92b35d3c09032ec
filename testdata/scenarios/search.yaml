# A change to testdata/examples/shop.yaml: three replicas, of which two fit.
apiVersion: v1
kind: ConfigMap
metadata: {name: search, namespace: shop}
data: {shards: "3"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search, namespace: shop}
spec:
  replicas: 3
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      containers:
      - name: search
        image: example.com/search:1.0
        resources:
          requests: {cpu: 2, memory: 4Gi}
