# A scheduler that crashed ten minutes before this dump was made.
apiVersion: v1
kind: Node
metadata: {name: worker-a}
status: {allocatable: {cpu: 4, memory: 16Gi}}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: worker-a, namespace: kube-node-lease}
spec: {holderIdentity: worker-a, leaseDurationSeconds: 40, renewTime: "2025-06-01T12:00:00.000000Z"}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system}
spec: {holderIdentity: worker-a_5c1f, leaseDurationSeconds: 15, renewTime: "2025-06-01T11:50:00.000000Z"}
---
apiVersion: v1
kind: Pod
metadata: {name: kube-scheduler-worker-a, namespace: kube-system, uid: s, labels: {component: kube-scheduler}}
spec: {nodeName: worker-a, containers: [{name: kube-scheduler, image: kube-scheduler}]}
status:
  phase: Running
  conditions: [{type: Ready, status: "False"}]
  containerStatuses: [{name: kube-scheduler, state: {waiting: {reason: CrashLoopBackOff}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: shop, creationTimestamp: "2025-06-01T11:52:00Z"}
spec: {containers: [{name: web, image: web, resources: {requests: {cpu: 500m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web-2, namespace: shop, creationTimestamp: "2025-06-01T11:55:00Z"}
spec: {containers: [{name: web, image: web, resources: {requests: {cpu: 500m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: train-0, namespace: shop, creationTimestamp: "2025-06-01T09:00:00Z"}
spec: {containers: [{name: train, image: train, resources: {requests: {cpu: 16}}}]}
status:
  conditions:
    - {type: PodScheduled, status: "False", reason: Unschedulable, message: "0/1 nodes are available: 1 Insufficient cpu."}
