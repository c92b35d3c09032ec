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
  - name: suspended-job-gives-up-its-room
    objects: [*a, {kind: Job, metadata: {name: batch}, spec: {parallelism: 3, pod: {cpu: "1", restartPolicy: Never}}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, pod: {cpu: "1"}}}]
    command: patch job batch -p {"spec":{"suspend":true}}
  - name: host-port-deadlocks-a-rollout
    objects: [*a, *b, {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, pod: {container: {ports: [{containerPort: 80, hostPort: 80}]}}}}]
    command: set image deployment/web main=example.com/app:2
  - name: host-network-deadlocks-a-daemonset-surge
    objects: [*a, *b, *c, {kind: DaemonSet, metadata: {name: agent}, spec: {updateStrategy: {rollingUpdate: {maxSurge: 50%, maxUnavailable: 0}},
      pod: {hostNetwork: true, container: {ports: [{containerPort: 80}]}}}}]
    command: rollout restart daemonset/agent
  - name: revision-scoped-anti-affinity-lets-a-rollout-through
    objects: [*a, *b, {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, pod: {affinity: {podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [{<<: *web, topologyKey: kubernetes.io/hostname, matchLabelKeys: [pod-template-hash]}]}}}}}]
    command: rollout restart deployment/web
  - name: new-daemonset-preempts-on-each-node
    objects: [*a, *b,
      {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 8, pod: {cpu: "1"}}}]
    command: apply -f change.json
    manifest: {kind: DaemonSet, metadata: {name: agent}, spec: {pod: {cpu: 1500m, priorityClassName: high}}}
  - name: rollout-on-a-full-cluster-uses-its-unavailable-share
    objects: [*a, *b, {kind: Deployment, metadata: {name: web}, spec: {replicas: 8, pod: {cpu: "1"}}}]
    command: set resources deployment/web --requests=cpu=2
  - name: rollout-replaces-pending-pods-first
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 6, pod: {cpu: "2"}}}]
    command: set resources deployment/web --requests=cpu=500m
  - name: partition-holds-back-low-ordinals
    objects: [*a, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 4, podManagementPolicy: Parallel, updateStrategy: {rollingUpdate: {partition: 3}}}}]
    command: set resources statefulset/web --requests=cpu=5
  - name: stuck-statefulset-ignores-its-repair
    objects: [*a, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 3, pod: {cpu: "3"}}}]
    command: set resources statefulset/web --requests=cpu=1
  - name: stuck-parallel-statefulset-takes-its-repair
    objects: [*a, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 3, podManagementPolicy: Parallel, pod: {cpu: "3"}}}]
    command: set resources statefulset/web --requests=cpu=1
  - name: stuck-statefulset-scales-down
    objects: [*a, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 4, pod: {cpu: "2"}}}]
    command: scale statefulset/web --replicas 1
  - name: drain-of-an-ordered-statefulset-recreates-one-pod
    objects: [*a, {kind: StatefulSet, metadata: {name: web}, spec: {replicas: 3}}]
    command: drain node-a
  - name: drain-of-every-node-under-a-percentage
    objects: [*a, *b, *c, {kind: Deployment, metadata: {name: web}, spec: {replicas: 7}},
      {<<: *budget, spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}}}]
    command: drain -l topology.kubernetes.io/zone
  - name: budget-over-a-job-cannot-count
    objects: [*a, {kind: Job, metadata: {name: web}, spec: {parallelism: 2, pod: {restartPolicy: Never}}},
      {<<: *budget, spec: {maxUnavailable: 2, selector: {matchLabels: {app: web}}}}]
    command: drain node-a
  - name: pending-pods-use-up-the-budget
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 5, pod: {cpu: "1"}}},
      {<<: *budget, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}]
    command: drain node-a
  - name: toleration-keeps-pods-under-no-execute
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, pod: {tolerations: [{key: repair, operator: Exists, effect: NoExecute}]}}},
      {kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2}}, {kind: DaemonSet, metadata: {name: agent}}]
    command: taint node node-a repair=true:NoExecute
  - name: no-schedule-taint-keeps-a-daemon-pod
    objects: [*a, *b, {kind: DaemonSet, metadata: {name: agent}}]
    command: taint node node-a repair=true:NoSchedule
  - name: lifted-taint-gets-a-daemon-pod
    objects: [*a, {<<: *b, spec: {taints: [{key: repair, effect: NoSchedule}]}}, {kind: DaemonSet, metadata: {name: agent}, spec: {pod: {cpu: "1"}}},
      {kind: Deployment, metadata: {name: web}, spec: {replicas: 5, pod: {cpu: "1"}}}]
    command: taint node node-b repair-
  - name: deleted-deployment-takes-its-pods
    objects: [*a, {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: {pods: "4"}}},
      {kind: Deployment, metadata: {name: old}, spec: {replicas: 3}}]
    command: delete deployment old
  - name: paused-deployment-still-scales
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, pod: {cpu: "1"}}}]
    command: patch deployment web -p {"spec":{"paused":true,"replicas":5,"template":{"spec":{"nodeSelector":{"pool":"gone"}}}}}
  - name: daemonset-narrows-its-selector
    objects: [*a, *b, *c, {kind: DaemonSet, metadata: {name: agent}}]
    command: patch daemonset agent -p {"spec":{"template":{"spec":{"nodeSelector":{"topology.kubernetes.io/zone":"zone-a"}}}}}
  - name: stuck-daemonset-takes-its-repair
    objects: [*a, *b, *c, {kind: DaemonSet, metadata: {name: agent}, spec: {pod: {cpu: "5"}}}]
    command: set resources daemonset/agent --requests=cpu=1
  - name: scaling-the-replicaset-is-undone
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 3}}]
    command: scale replicaset -l app=web --replicas 7
  - name: deleted-replicaset-comes-back
    objects: [*a, {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, pod: {cpu: "1"}}}]
    command: delete replicaset -l app=web
