# Nodes a, b and c run 10, 10 and 8 web pods, and c is full. The spread rule lets web-new go only to c.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: a
  status:
    allocatable: {cpu: "16", memory: 64Gi}
    nodeInfo: {kubeletVersion: v1.34.3}
- apiVersion: v1
  kind: Node
  metadata:
    name: b
  status:
    allocatable: {cpu: "16", memory: 64Gi}
    nodeInfo: {kubeletVersion: v1.34.3}
- apiVersion: v1
  kind: Node
  metadata:
    name: c
  status:
    allocatable: {cpu: "8", memory: 64Gi}
    nodeInfo: {kubeletVersion: v1.34.3}
- &web
  apiVersion: v1
  kind: Pod
  metadata: &web-meta
    name: web-new
    namespace: default
    labels: {app: web}
  spec: &web-spec
    containers:
    - name: web
      image: example.com/web:1.0
      resources:
        requests: {cpu: 1, memory: 1Gi}
    topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: DoNotSchedule
      nodeTaintsPolicy: Honor
      labelSelector: {matchLabels: {app: web}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a0}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a1}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a2}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a3}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a4}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a5}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a6}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a7}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a8}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-a9}, spec: {<<: *web-spec, nodeName: a}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b0}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b1}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b2}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b3}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b4}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b5}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b6}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b7}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b8}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-b9}, spec: {<<: *web-spec, nodeName: b}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c0}, spec: {<<: *web-spec, nodeName: c}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c1}, spec: {<<: *web-spec, nodeName: c}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c2}, spec: {<<: *web-spec, nodeName: c}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c3}, spec: {<<: *web-spec, nodeName: c}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c4}, spec: {<<: *web-spec, nodeName: c}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c5}, spec: {<<: *web-spec, nodeName: c}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c6}, spec: {<<: *web-spec, nodeName: c}}
- {<<: *web, metadata: {<<: *web-meta, name: web-c7}, spec: {<<: *web-spec, nodeName: c}}
