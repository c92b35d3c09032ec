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
  - name: recreate-gets-past-anti-affinity
    objects: [*a, *b, *c, {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, strategy: {type: Recreate}, pod: {affinity: *apart}}}]
    command: rollout restart deployment/web
  - name: one-unavailable-gets-past-anti-affinity
    objects: [*a, *b, *c, {kind: Deployment, metadata: {name: web}, spec: {replicas: 3,
      strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, pod: {affinity: *apart}}}]
    command: set image deployment/web main=example.com/app:2
  - name: unchanged-apply-starts-no-rollout
    objects: [*a, *b, *c, {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, pod: {affinity: *apart}}}]
    command: apply -f change.json
    manifest: {kind: Deployment, metadata: {name: web}, spec: {pod: {affinity: *apart}}}
  - name: env-change-starts-a-rollout
    objects: [*a, *b, *c, {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, pod: {affinity: *apart}}}]
    command: apply -f change.json
    manifest: {kind: Deployment, metadata: {name: web}, spec: {pod: {affinity: *apart, container: {env: [{name: MODE, value: fast}]}}}}
  - name: statefulset-update-stops-at-the-first-misfit
    objects: [*a, *b, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 4}}]
    command: set resources statefulset/web --requests=cpu=5
  - name: parallel-statefulset-creates-every-pod
    objects: [*a, *b, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 1, podManagementPolicy: Parallel, pod: {affinity: *apart}}}]
    command: scale statefulset web --replicas 5
  - name: daemonset-update-stops-at-max-unavailable
    objects: [*a, *b, *c, {kind: DaemonSet, metadata: {name: agent}, spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 2}}}}]
    command: set resources daemonset/agent --requests=cpu=5
  - name: daemonset-follows-a-label
    objects: [*a, *b, *c, {kind: DaemonSet, metadata: {name: agent}, spec: {pod: {nodeSelector: {topology.kubernetes.io/zone: zone-a}}}}]
    command: label node node-a topology.kubernetes.io/zone=zone-b --overwrite
  - name: quota-holds-back-the-surge
    objects: [*a, *b,
      {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {pods: "3"}}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 3}}]
    command: set resources deployment/web --requests=cpu=5
  - name: job-runs-no-more-than-its-completions
    objects: [*a]
    command: create -f change.json
    manifest: {kind: Job, metadata: {name: batch}, spec: {parallelism: 6, completions: 5, pod: {cpu: "1", restartPolicy: Never}}}
  - name: drain-refuses-empty-dir
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, pod: {volumes: [{name: tmp, emptyDir: {}}]}}}]
    command: drain node-a
  - name: drain-stalls-when-the-replacement-is-pending
    objects: [*a,
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 4}},
      {<<: *budget, spec: {maxUnavailable: 30%, selector: {matchLabels: {app: web}}}}]
    command: drain node-a
  - name: drain-without-eviction-ignores-the-budget
    objects: [*a,
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 2}},
      {<<: *budget, spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}}]
    command: drain node-a --disable-eviction
  - name: drain-fails-under-two-budgets
    objects: [*a,
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 2}},
      {<<: *budget, spec: {maxUnavailable: 2, selector: {matchLabels: {app: web}}}},
      {<<: *budget, metadata: {name: all, namespace: default}, spec: {maxUnavailable: 2, selector: {}}}]
    command: drain node-a
  - name: scale-down-takes-pending-pods-first
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 7, pod: {cpu: "1"}}}]
    command: scale deployment/web --replicas 5
  - name: scaling-to-zero-frees-its-room
    objects: [*a, {kind: StatefulSet, metadata: {name: db}, spec: {replicas: 3, pod: {cpu: "1"}}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 5, pod: {cpu: "1"}}}]
    command: scale statefulset/db --replicas 0
  - name: patch-to-a-selector-that-no-node-has
    objects: [*a, *b, {kind: Deployment, metadata: {name: web}, spec: {replicas: 10}}]
    command: patch deployment web -p {"spec":{"template":{"spec":{"nodeSelector":{"pool":"gone"}}}}}
  - name: quota-needs-a-limit
    objects: [*a, {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {limits.cpu: "8"}}}]
    command: apply -f change.json
    manifest: {kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}
