# For the programs in examples/: a Service with one pod on node a, a second pod for it, and a pod that needs a licence.
apiVersion: v1
kind: List
items:
- &node {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8, memory: 32Gi}}}
- {<<: *node, metadata: {name: b}}
- {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
- &pod
  apiVersion: v1
  kind: Pod
  metadata: {name: web-2, labels: {app: web}}
  spec: &spec {containers: [{name: main, image: example.com/app:1.0, resources: {requests: {cpu: 1}}}]}
- {<<: *pod, metadata: {name: web-1, labels: {app: web}}, spec: {<<: *spec, nodeName: a}}
- {<<: *pod, metadata: {name: solver, labels: {example.com/licence: cad}}}
