# Scenarios for tools/conformance, whose scenarios.py describes the format. A node has 4 cpu.
parts:
  - &a {kind: Node, metadata: {name: node-a, labels: {topology.kubernetes.io/zone: zone-a}}}
  - &b {kind: Node, metadata: {name: node-b, labels: {topology.kubernetes.io/zone: zone-b}}}
  - &c {kind: Node, metadata: {name: node-c, labels: {topology.kubernetes.io/zone: zone-c}}}
  - &web {labelSelector: {matchLabels: {app: web}}}
  - &apart
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{<<: *web, topologyKey: kubernetes.io/hostname}]
  - &even {<<: *web, maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}
  - &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: default}}

scenarios:
  - name: drain-with-room
    objects: [*a, *b, *c,
      {kind: DaemonSet, metadata: {name: agent}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 6, pod: {cpu: "1"}}},
      {<<: *budget, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}]
    command: drain node-a --ignore-daemonsets
  - name: drain-held-by-a-budget-of-zero
    objects: [*a,
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 1}},
      {<<: *budget, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}]
    command: drain node-a --ignore-daemonsets
  - name: drain-refuses-daemonset-pods
    objects: [*a, *b,
      {kind: DaemonSet, metadata: {name: agent}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, pod: {affinity: *apart}}}]
    command: drain node-a
  - name: cordoned-zone-freezes-the-spread
    objects: [*a, *b, *c,
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 6, pod: {topologySpreadConstraints: [*even]}}}]
    command: drain node-c --ignore-daemonsets
  - name: deleted-zone-does-not
    objects: [*a, *b, *c,
      {kind: DaemonSet, metadata: {name: agent}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 6, pod: {topologySpreadConstraints: [*even]}}}]
    command: delete node node-c
  - name: no-execute-taint-evicts
    objects: [*a, *b, *c,
      {kind: DaemonSet, metadata: {name: agent}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, pod: {affinity: *apart}}}]
    command: taint node node-b repair=true:NoExecute
  - name: rollout-deadlocks-on-anti-affinity
    objects: [*a, *b, *c, {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, pod: {affinity: *apart}}}]
    command: rollout restart deployment/web
  - name: rollout-to-a-size-that-fits-nowhere
    objects: [*a, *b, {kind: Deployment, metadata: {name: web}, spec: {replicas: 8}}]
    command: apply -f change.json
    manifest: {kind: Deployment, metadata: {name: web}, spec: {replicas: 8, pod: {cpu: "5"}}}
  - name: tainted-node-still-counts-as-a-domain
    objects: [*a, *b, {<<: *c, spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}}]
    command: apply -f change.json
    manifest: {kind: Deployment, metadata: {name: web}, spec: {replicas: 7, pod: {topologySpreadConstraints: [*even]}}}
  - name: scale-past-a-quota
    objects: [*a, *b,
      {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {requests.cpu: 2500m}}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, pod: {cpu: 500m}}}]
    command: scale deployment/web --replicas 9
  - name: scale-up-preempts-a-neighbour
    objects: [*a, *b,
      {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000},
      {kind: Deployment, metadata: {name: batch}, spec: {replicas: 8, pod: {cpu: "1"}}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 0, pod: {cpu: "2", priorityClassName: high}}}]
    command: scale deployment/web --replicas 3
  - name: statefulset-stops-at-the-first-pending-pod
    objects: [*a, *b, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 2, pod: {affinity: *apart}}}]
    command: scale statefulset/web --replicas 5
  - name: local-volume-pins-its-pod
    objects: [*a, *b,
      {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local},
       provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer},
      {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk},
       spec: {storageClassName: local, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}, local: {path: /mnt/disk},
              nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-a]}]}]}}}},
      {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 1, volumeClaimTemplates: [
        {metadata: {name: data}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}]}}]
    command: drain node-a --ignore-daemonsets
  - name: new-node-gets-its-daemonset-pod
    objects: [*a, *b,
      {kind: DaemonSet, metadata: {name: agent}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 4, pod: {affinity: *apart}}}]
    command: apply -f change.json
    manifest: *c
